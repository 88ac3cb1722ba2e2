// Where a reply is shown: a transform's output, a verdict, and the command that gives either.

/** @import { Output, Reply } from "../types.js" */
/** @import { Look } from "./value.js" */

import { fromBase64, withEscapes } from "../bytes.js";
import { copyButton } from "../clipboard.js";
import { el, find, part } from "../dom.js";
import { formOf } from "../form.js";
import { escaped, plain, SHOWN, shorten } from "../text.js";
import { drawProblem } from "./fault.js";
import { drawValue } from "./value.js";

/** A labelled result, or what is wrong with the input. */
export class TextOutput extends HTMLElement {
  #output = "";
  #copy = copyButton("the result", () => withEscapes(this.#output));
  #body = el("div", { class: "body answer", tabindex: "0", role: "group" });

  connectedCallback() {
    const label = this.getAttribute("label") ?? "";
    this.#body.ariaLabel = label;
    this.#copy.ariaLabel = `Copy: ${label}`;
    this.#copy.disabled = true;
    this.className = "pane output";
    this.append(el("header", {}, el("span", { class: "label" }, label), this.#copy), this.#body);
  }

  /** The result, with any bytes that are not UTF-8 as loose bytes. */
  get output() {
    return this.#output;
  }

  /**
   * @param {Reply<Output>} reply
   * @param {string} input
   * @param {Look} look
   * @returns {string} a summary for a screen reader
   */
  show({ result, problem }, input, look = {}) {
    this.#output = result?.output ?? fromBase64(result?.output_base64 ?? "");
    this.#copy.disabled = this.#output === "";
    const draw = this.hasAttribute("plain") ? plain : escaped;
    this.#body.replaceChildren(problem ? drawProblem(formOf(this), problem, input) : drawValue(this.#output, { limit: SHOWN, draw, ...look }));
    return shorten(this.#body.textContent, 200);
  }
}

/** The shell command that gives a result. */
export class CommandLine extends HTMLElement {
  connectedCallback() {
    this.className = "command answer";
    this.hidden = true;
  }

  /** @param {{ command?: string }} reply */
  show({ command = "" }) {
    const needs = command.endsWith(" -f input.txt") ? "bash or zsh, with the text saved as input.txt" : "bash or zsh";
    this.replaceChildren(drawValue(command, { name: "the command", limit: 120, draw: plain }));
    part(this, ".text").before(el("span", { class: "aside" }, needs));
    this.hidden = command === "";
  }
}

/**
 * @param {ParentNode} root
 * @param {{ command?: string }} reply
 */
export const showCommand = (root, reply) => find(root, "command-line", CommandLine).show(reply);

/** An empty field is not yet a mistake. */
export const blank = { result: {} };

/**
 * Shows a transform's reply in root, and returns a summary for a screen reader.
 * @param {ParentNode} root
 * @param {Reply<Output>} reply
 * @param {string} input
 * @param {Look} [look]
 */
export function showOutput(root, reply, input, look) {
  showCommand(root, reply);
  return find(root, "text-output", TextOutput).show(reply, input, look);
}

/** @typedef {[tone: string, answer: string, reason: string]} Verdict */

/**
 * Shows a short answer in root, and returns it for a screen reader.
 * @template T
 * @param {ParentNode} root
 * @param {Reply<T>} reply
 * @param {string} input
 * @param {(result: T) => Verdict} judge
 */
export function showVerdict(root, reply, input, judge) {
  const box = part(root, ".verdict");
  showCommand(root, reply);
  if (reply.problem) {
    delete box.dataset.tone;
    box.replaceChildren(drawProblem(formOf(box), reply.problem, input));
    return part(box, ".problem").textContent;
  }
  const [tone, answer, reason] = judge(reply.result);
  box.dataset.tone = tone;
  box.replaceChildren(el("strong", {}, answer), el("span", {}, reason));
  return `${answer}. ${reason}`;
}

customElements.define("text-output", TextOutput);
customElements.define("command-line", CommandLine);
