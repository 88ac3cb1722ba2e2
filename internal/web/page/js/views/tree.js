// Explain's picture of the input as a tree.

/** @import { Piece } from "../types.js" */
/** @import { Anatomy } from "./anatomy.js" */

import { fromBase64 } from "../bytes.js";
import { el, fillList } from "../dom.js";
import { drawValue } from "../elements/value.js";
import { plain } from "../text.js";
import { colours } from "./anatomy.js";
import { drawPair } from "./wire.js";

/** After this many rows, each further list shows only its first few. */
const SHOWN_ROWS = 200;

/**
 * @param {HTMLElement} list
 * @param {Piece} tree
 * @param {Anatomy} anatomy
 */
export function showTree(list, tree, anatomy) {
  let drawn = 0;
  /** @type {(list: HTMLElement, pieces: Piece[]) => HTMLElement} */
  const fill = (list, pieces) =>
    fillList(list, pieces, drawn < SHOWN_ROWS ? 50 : 5, (piece) => {
      drawn++;
      return el("li", {}, anatomy.lights(drawRow(piece), piece), piece.children ? fill(el("ul"), piece.children) : "");
    });
  fill(list, tree.kind === "url" && tree.children ? tree.children : [tree]);
}

/** @param {Piece} piece */
function drawRow({ kind, name, text = "", exact_base64 }) {
  const value = exact_base64 ? fromBase64(exact_base64) : text;
  const isPair = name !== undefined || kind === "param";
  const row = el(
    "div",
    { class: "row" },
    el("span", { class: "kind", "data-colour": colours[kind] ?? "" }, kind),
    ...(isPair ? drawPair(name ?? "", kind === "flag" ? undefined : value) : [drawValue(value, { name: `the ${kind}`, draw: plain })]),
  );
  // The keyboard reaches a row by its Copy button, or else by itself.
  if (!row.querySelector(".copy")) row.tabIndex = 0;
  return row;
}
