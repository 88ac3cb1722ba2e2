// What Sanitize and Normalize share: one input, through several transforms side by side.

/** @import { Output, Reply } from "../types.js" */

import { el, part } from "../dom.js";
import { blank, CommandLine, showOutput, TextOutput } from "../elements/output.js";

/** @param {HTMLFormElement} form */
export function addOutputs(form) {
  for (const step of form.querySelectorAll("[data-step]")) {
    const output = new TextOutput();
    output.setAttribute("label", part(step, "h2").textContent);
    step.append(output, el("p", { class: "note answer" }), new CommandLine());
  }
}

/**
 * Shows the reply of one step, and returns a summary for a screen reader.
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {Reply<Output>} reply
 * @param {string} input
 */
export function showStep(form, name, reply, input, note = "") {
  const step = part(form, `[data-step="${name}"]`);
  part(step, ":scope > .note").textContent = note;
  return showOutput(step, input === "" ? blank : reply, input);
}
