// Sizes as figures and bars.

/** @import { Characters, Size } from "../types.js" */

import { el, number } from "../dom.js";

/** @param {number} growth */
export const percent = (growth) => `${growth.toLocaleString("en", { maximumFractionDigits: 0, signDisplay: "exceptZero" })}%`;

/**
 * @param {number} size
 * @param {number} largest
 */
export function bar(size, largest) {
  const filled = el("span");
  filled.style.width = `${(100 * size) / Math.max(largest, 1)}%`;
  return el("span", { class: "size" }, filled);
}

/** @param {Characters} report */
export function drawFigures({ input_size: before, output_size: after, growth }) {
  /** @type {(term: string, ...value: (Node | string)[]) => HTMLElement} */
  const figure = (term, ...value) => el("div", {}, el("dt", {}, term), el("dd", {}, ...value));
  /** @type {(unit: keyof Size) => (Node | string)[]} */
  const change = (unit) => [el("span", { class: "before" }, `${number(before[unit])} → `), number(after[unit])];
  const largest = Math.max(before.bytes, after.bytes);
  return [
    figure("Bytes, in and out", ...change("bytes")),
    figure("Characters, in and out", ...change("characters")),
    figure("Growth", percent(growth), el("span", { class: "bars" }, bar(before.bytes, largest), bar(after.bytes, largest))),
  ];
}
