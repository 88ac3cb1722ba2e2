// The one way to show a fault: what is wrong, its place in the text, and a button for each remedy.

/** @import { Problem } from "../types.js" */

import { Bytes } from "../bytes.js";
import { action, el } from "../dom.js";
import { control, edit, openIn } from "../form.js";
import { plain } from "../text.js";
import { drawValue } from "./value.js";

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {"error" | "warning" | "info"} [tone]
 * @property {{ text: string, start: number, length?: number }} [place] in UTF-16 units; one character, unless it has a length
 * @property {HTMLElement[]} [remedies]
 */

/** @param {Fault} fault */
export function drawFault({ message, tone = "error", place, remedies = [] }) {
  const box = el("div", { class: "fault", "data-tone": tone }, el("p", { class: tone === "error" ? "problem" : "" }, message));
  if (place?.text) {
    const { text, start, length = (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1 } = place;
    box.append(drawValue(text, { limit: 80, draw: plain, mark: [start, start + length] }));
  }
  if (remedies.length > 0) box.append(el("div", { class: "remedies" }, ...remedies));
  return box;
}

/**
 * Returns a button that changes some of a view's controls.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} changes
 * @param {(Node | string)[]} face
 */
export const remedy = (form, changes, ...face) => action({}, () => edit(form, changes), ...face);

/** The views that a hint may name, as the commands of those names. */
const helpers = { explain: "Explain", sanitize: "Sanitize" };

/**
 * Draws an operation's problem in the page's words, where an option is the control that sets it.
 * @param {HTMLFormElement} form
 * @param {Problem} problem
 * @param {string} input
 */
export function drawProblem(form, { detail, offset, options = [] }, input) {
  let [cause = "", ...hints] = detail.split("; ");
  const remedies = [];
  for (const option of options) {
    const found = control(form, option);
    const label = found?.getAttribute("label") ?? found?.closest("label")?.querySelector("span")?.textContent;
    if (!found || !label) hints = hints.filter((hint) => !hint.includes(`"${option}"`));
    [cause = "", ...hints] = [cause, ...hints].map((clause) => clause.replaceAll(`"${option}"`, `“${label ?? option}”`));
    if (found instanceof HTMLInputElement && found.type === "checkbox") {
      remedies.push(remedy(form, { [option]: found.checked ? "" : "on" }, `Turn ${found.checked ? "off" : "on"} “${label}”`));
    } else if (found) {
      remedies.push(action({}, () => found.focus(), `Go to “${label}”`));
    }
  }
  for (const [view, title] of Object.entries(helpers)) {
    if (view === form.dataset.view || !hints.some((hint) => hint.includes(view))) continue;
    hints = hints.map((hint) => hint.replace(view, title));
    remedies.push(action({}, () => openIn(view, input), `Open in ${title}`));
  }
  const place = offset === undefined ? undefined : { text: input, start: new Bytes(input).slice(0, offset).length };
  const message = [cause, ...hints].join("; ").replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return drawFault({ message, place, remedies });
}
