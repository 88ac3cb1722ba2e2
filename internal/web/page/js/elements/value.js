// The one way to show a piece of the user's text: as much as fits, the rest on request, and all of it to copy.

import { withEscapes } from "../bytes.js";
import { copyButton, copyInstead } from "../clipboard.js";
import { el, number } from "../dom.js";
import { boundary, escaped } from "../text.js";

/** How many more characters each request shows. Laying them out takes a moment. */
const STEP = 100_000;

/**
 * @typedef {object} Look
 * @property {string} [name] what the Copy button calls the value; without a name there is no button
 * @property {number} [limit] how many characters show at first
 * @property {(text: string) => (Node | string)[]} [draw]
 * @property {number} [around] an index that must be among those
 * @property {[start: number, end: number]} [mark] characters to mark, which are among those
 */

/**
 * @param {string} text
 * @param {Look} look
 */
export function drawValue(text, { name, limit = 200, draw = escaped, mark, around = mark?.[0] ?? 0 } = {}) {
  const body = el("span", { class: "text" });
  const toggle = el("button", { type: "button", class: "quiet expand" });
  const first = text.length <= limit || around < limit * 0.75 ? 0 : Math.floor(around - limit / 4);
  let end = 0;

  /** @type {(from: number, to: number) => void} */
  const show = (from, to) => {
    const start = boundary(text, from);
    end = boundary(text, Math.min(to, text.length));
    const [markStart = end, markEnd = end] = (mark ?? []).map((index) => Math.min(Math.max(index, start), end));
    body.replaceChildren(start > 0 ? "…" : "");
    for (const node of draw(text.slice(start, markStart))) body.append(node);
    if (mark && mark[0] <= end) body.append(el("mark", {}, ...draw(text.slice(markStart, markEnd))));
    for (const node of draw(text.slice(markEnd, end))) body.append(node);
    if (end < text.length) body.append("…");

    const whole = start === 0 && end === text.length;
    toggle.ariaExpanded = String(whole);
    toggle.textContent = whole ? "Show less" : `Show ${text.length - end > STEP ? "more of the" : "all"} ${number(text.length)} characters`;
  };
  show(first, first + limit);
  toggle.addEventListener("click", () => (toggle.ariaExpanded === "true" ? show(first, first + limit) : show(0, end + STEP)));

  const value = el("div", { class: "value" }, el("div", {}, body, text.length > limit ? toggle : ""));
  if (name !== undefined && text !== "") value.append(copyButton(name, () => withEscapes(text)));
  return value;
}

// A selection gives the characters themselves, not the labels that stand for invisible ones.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (event.defaultPrevented || !selection?.rangeCount) return;
  const selected = selection.getRangeAt(0).cloneContents();
  const labels = selected.querySelectorAll("[data-text]");
  for (const label of labels) label.replaceWith(label.getAttribute("data-text") ?? "");
  for (const button of selected.querySelectorAll("button")) button.remove();
  if (labels.length > 0) copyInstead(event, selected.textContent);
});
