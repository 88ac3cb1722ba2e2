// The two bars under the header: one for a word about a link, and one for when there is no answer.

import { announce, el, part } from "./dom.js";

/**
 * @param {string} bar
 * @param {string} cause
 * @param {string} advice
 */
function show(bar, cause, advice) {
  part(document, `${bar} p`).replaceChildren(el("strong", {}, cause), " ", advice);
  part(document, bar).hidden = false;
}

/**
 * Says something until it is closed, or the view changes.
 * @param {string} cause
 * @param {string} advice
 * @param {HTMLElement[]} choices
 */
export function tell(cause, advice, ...choices) {
  const close = el("button", { type: "button", class: "quiet" }, "Close");
  close.addEventListener("click", hush);
  part(document, "#notice .remedies").replaceChildren(...choices, close);
  show("#notice", cause, advice);
  choices[0]?.focus();
}

export function hush() {
  part(document, "#notice").hidden = true;
}

/**
 * Says why there is no answer. Meanwhile the style sheet hides those that are out of date.
 * @param {[cause: string, advice: string]} why
 */
export function showTrouble([cause, advice]) {
  announce("", 0);
  show("#offline", cause, `${advice} What you typed is still here.`);
}

export function endTrouble() {
  part(document, "#offline").hidden = true;
}
