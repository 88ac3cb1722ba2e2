// Explain: the repaired link, then the findings beside the structure of the input.

/** @import { Finding, Reply, Report, View } from "../types.js" */

import { call } from "../api.js";
import { Bytes } from "../bytes.js";
import { fillList, part } from "../dom.js";
import { drawProblem } from "../elements/fault.js";
import { showCommand } from "../elements/output.js";
import { edit, write } from "../form.js";
import { Anatomy } from "./anatomy.js";
import { drawFinding, tally } from "./findings.js";
import { repair, showRepair } from "./repaired.js";
import { showTree } from "./tree.js";
import { drawWire } from "./wire.js";

const SHOWN_FINDINGS = 50;

/** The text that the last fix made. Its answer is what shows that the fix was applied. */
let lastFixed = "";

/** @type {View} */
export const explain = {
  start(form) {
    // Passwords are shown for one text, and never for the next.
    const hide = (/** @type {Event} */ { target }) => target !== part(form, "#secrets input") && write(form, { show_secrets: "" });
    form.addEventListener("input", hide, { capture: true });
  },

  async update(form, { input = "", show_secrets }, signal) {
    /** @type {Reply<Report>} */
    const reply = await call("explain", { input, show_secrets: Boolean(show_secrets) }, signal);
    const { result: report, problem } = reply;
    const repaired = report && (await repair(report, input, Boolean(show_secrets), signal));

    part(form, ".faults").replaceChildren(...(problem ? [drawProblem(form, problem, input)] : []));
    part(form, "#explained").hidden = !report || input === "";
    if (!report || !repaired) return part(form, ".faults").textContent;

    /** @type {(text: string) => void} */
    const use = (text) => {
      part(form, "#findings-title").focus({ preventScroll: true }); // the pressed button is about to go
      edit(form, { input: (lastFixed = text) });
    };
    const withheld = report.findings.some(({ fix_masked }) => fix_masked) ? await unmaskedFindings(input, signal) : [];
    /** @type {(finding: Finding, fix?: string) => void} */
    const apply = (finding, fix) => use(splice(input, fix === undefined ? withheld.filter((part) => isPartOf(finding, part)) : [{ ...finding, fix }]));

    const bytes = new Bytes(report.input ?? "");
    const anatomy = new Anatomy(part(form, "#anatomy"), bytes, report.tree, report.findings);
    showRepair(part(form, "#repaired"), repaired, report, use);
    showCommand(form, report.masked ? {} : reply); // the command line would show a password that the report masks
    showTree(part(form, "#tree"), report.tree, anatomy);
    fillList(part(form, "#findings"), report.findings, SHOWN_FINDINGS, (finding) => anatomy.lights(drawFinding(finding, bytes, apply), finding));
    part(form, "#wire").replaceChildren(...drawWire(report));
    part(form, "#secrets").hidden = !report.masked && !show_secrets;
    part(form, "#report").classList.toggle("clean", report.findings.length === 0);
    part(form, "#limits").textContent = report.notes?.join(" ") ?? "";

    const summary = (part(form, "#findings-count").textContent = tally(report.findings));
    return input !== "" && input === lastFixed ? `Fix applied. ${summary}` : summary;
  },
};

/**
 * Fetches the findings with the fixes that the report withheld because they hold a password.
 * @param {string} input
 * @param {AbortSignal} signal
 */
async function unmaskedFindings(input, signal) {
  /** @type {Reply<Report>} */
  const { result } = await call("explain", { input, show_secrets: true }, signal);
  return result?.findings ?? [];
}

/**
 * @param {Finding} masked
 * @param {Finding} unmasked
 */
const isPartOf = (masked, { code, start, end, fix }) => code === masked.code && start >= masked.start && end <= masked.end && fix !== undefined;

/**
 * @param {string} input
 * @param {Finding[]} edits in the order of the input
 */
function splice(input, edits) {
  const bytes = new Bytes(input);
  let text = "";
  let done = 0;
  for (const { start, end, fix } of edits) {
    text += bytes.slice(done, start) + fix;
    done = end;
  }
  return text + bytes.slice(done);
}
