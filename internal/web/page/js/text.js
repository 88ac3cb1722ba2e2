// Drawing users' text: escapes tinted, unprintable characters named, long text cut short.

import { withEscapes } from "./bytes.js";
import { el } from "./dom.js";

/** Laying out more than this would make typing slow. A value shows more when asked. */
export const SHOWN = 4000;

const unprintable = String.raw`[^\P{C}\n]|[^\P{Z} ]|\p{Default_Ignorable_Code_Point}`;
const plainPattern = new RegExp(`(${unprintable})`, "u");
const escapedPattern = new RegExp(`(${unprintable}|(?:%u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2})+)`, "u");

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function draw(text, pattern) {
  return text.split(pattern).map((piece, i) => {
    if (i % 2 === 0) return piece;
    if (piece.startsWith("%")) return el("span", { class: "escape" }, piece);
    const code = piece.codePointAt(0) ?? 0;
    const asText = withEscapes(piece);
    if (asText !== piece) return el("span", { class: "invisible byte", "data-text": asText }, asText);
    return el("span", { class: "invisible", "data-text": piece }, `U+${code.toString(16).toUpperCase().padStart(4, "0")}`);
  });
}

/** @param {string} text */
export const plain = (text) => draw(text, plainPattern);

/** @param {string} text */
export const escaped = (text) => draw(text, escapedPattern);

/**
 * Returns the start of text, without splitting a surrogate pair.
 * @param {string} text
 * @param {number} length
 */
export const head = (text, length) => text.slice(0, boundary(text, length));

/**
 * @param {string} text
 * @param {number} length
 */
export const shorten = (text, length) => (text.length > length ? `${head(text, length)}…` : text);

/**
 * Returns index, or the one before it if that would split a surrogate pair.
 * @param {string} text
 * @param {number} index
 */
export const boundary = (text, index) => (index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);

/**
 * Returns how much two texts have in common at their start.
 * @param {string} a
 * @param {string} b
 */
export function commonStart(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return boundary(a, length);
}
