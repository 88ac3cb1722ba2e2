// What a browser sends, and what a server makes of it.

/** @import { Report, Size } from "../types.js" */

import { count, el, fillList } from "../dom.js";
import { drawValue } from "../elements/value.js";
import { escaped, plain, shorten } from "../text.js";

const SHOWN_PARAMS = 30;

/** The report writes some characters as marks, which are not for copying. The tree has the exact values. */
const marked = /<(U\+[0-9A-F]{4,6}|[0-9A-F]{2})>/;

/**
 * Says where Chromium departs from the URL Standard for this request target.
 * @param {string} target
 */
export const chromiumNote = (target) => (/^[^?]*\|/.test(target) ? "Chromium sends the | in the path as %7C." : "");

/** @param {Report} report */
export function drawWire({ browser, server, sizes }) {
  /** @type {(term: string, content: Node | string | undefined) => HTMLElement[]} */
  const fact = (term, content) => (content ? [el("dt", {}, term), el("dd", {}, content)] : []);
  /** @type {(term: string, text: string | undefined, draw?: typeof plain) => HTMLElement[]} */
  const value = (term, text, draw = escaped) => fact(term, text && drawValue(text, { name: marked.test(text) ? undefined : term, draw }));
  /** @type {(size: Size) => string} */
  const size = ({ bytes, characters }) => `${count(bytes, "byte")}, ${count(characters, "character")}`;

  const params = server?.params && fillList(el("ul"), server.params, SHOWN_PARAMS, ({ key, value }) => el("li", { class: "row" }, ...drawPair(key, value, !marked.test(value))));
  return [
    ...value("A browser reads", browser?.url),
    ...fact("A browser", browser?.error),
    ...value("It sends the host", server?.host),
    ...value("and the target", server?.target),
    ...fact("But", chromiumNote(server?.target ?? "")),
    ...value("Handler’s path", server?.path, plain),
    ...fact("Handler’s params", params),
    ...fact("Size", `${size(sizes.input)}, ${count(sizes.escapes, "escape")}`),
    ...fact("Decoded", size(sizes.decoded)),
    ...fact("In a browser", sizes.sent && size(sizes.sent)),
  ];
}

/**
 * Draws a key, and its value if it has one.
 * @param {string} key
 * @param {string} [value]
 */
export function drawPair(key, value, copies = true) {
  const drawn = el("div", { class: "key" }, drawValue(key, { limit: 80, draw: plain }));
  if (value === undefined) return [drawn];
  return [drawn, el("span", { class: "text muted" }, "="), drawValue(value, { name: copies ? `the value of ${shorten(key, 40)}` : undefined, draw: plain })];
}
