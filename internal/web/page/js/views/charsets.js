// Help with choosing a charset, for the views that have that control.

/** @import { Reply, Report } from "../types.js" */

import { call, transform } from "../api.js";
import { el } from "../dom.js";
import { drawFault, remedy } from "../elements/fault.js";
import { head, plain, shorten } from "../text.js";

/**
 * Returns a button for each charset in which the escapes at the start of text can be read.
 * @param {HTMLFormElement} form
 * @param {string} text
 * @param {AbortSignal} signal
 */
export async function offerCharsets(form, text, signal) {
  /** @type {Reply<Report>} */
  const { result } = await call("explain", { input: head(text, 300) }, signal);
  return (result?.findings.find((finding) => finding.candidates)?.candidates ?? []).map(({ charset, text }) =>
    remedy(form, { charset }, el("span", { class: "text" }, ...plain(shorten(text, 12))), " ", el("span", { class: "muted" }, charset)),
  );
}

/**
 * Draws a warning if escapes that are read in another way are sound UTF-8, which is seldom chance.
 * The choice was then probably left on from an earlier text.
 * @param {HTMLFormElement} form
 * @param {string} input
 * @param {string} readAs
 * @param {Record<string, string>} changes what takes the choice back
 * @param {AbortSignal} signal
 */
export async function warnOfUTF8(form, input, readAs, changes, signal) {
  const first = /(%[89a-f][0-9a-f]){2,48}/i.exec(input);
  const text = first && (await transform("decode", { input: input.replace(/%u/gi, "%25u"), lenient: true }, signal));
  if (!first || !text) return [];
  const message = `These escapes are read as ${readAs}, but they are also sound UTF-8, which gives “${shorten(text, 60)}”.`;
  return [drawFault({ tone: "warning", message, place: { text: input, start: first.index, length: first[0].length }, remedies: [remedy(form, changes, "Read them as UTF-8")] })];
}
