/** @import { Output, Reply, View } from "../types.js" */

import { call } from "../api.js";
import { Bytes, looseBytes } from "../bytes.js";
import { count, find, part } from "../dom.js";
import { drawFault, remedy } from "../elements/fault.js";
import { showOutput, TextOutput } from "../elements/output.js";
import { CharacterTable } from "./characters.js";
import { offerCharsets, warnOfUTF8 } from "./charsets.js";

/** @type {View} */
export const decode = {
  async update(form, { input = "", charset, plus, lenient, js_escape }, signal) {
    const options = { input, charset, plus: Boolean(plus), lenient: Boolean(lenient), js_escape: Boolean(js_escape) };
    /** @type {Reply<Output>} */
    const reply = await call("decode", options, signal);
    const summary = showOutput(form, reply, input);
    const { output = "", output_base64 } = reply.result ?? {};
    const faults = reply.problem ? warnOfCutEscape(form, input) : [];
    if (output_base64) faults.push(await drawBadBytes(form, input, find(form, "text-output", TextOutput).output, signal));
    if (charset || js_escape) faults.push(...(await warnOfUTF8(form, input, charset || "Latin-1", { charset: "", js_escape: "" }, signal)));
    part(form, ".faults").replaceChildren(...faults);
    find(form, "character-table", CharacterTable).show(await call("chars", output_base64 ? { input_base64: output_base64 } : { input: output }, signal));
    return summary;
  },
};

/**
 * @param {HTMLFormElement} form
 * @param {string} input
 */
function warnOfCutEscape(form, input) {
  if (!/%[0-9a-f]$/i.test(input.slice(-2))) return [];
  const remedies = [remedy(form, { input: input.slice(0, -2) }, "Remove the half escape")];
  return [drawFault({ tone: "warning", message: "The text ends within an escape, so it was probably cut short.", remedies })];
}

/**
 * Says where a result is not UTF-8. Beside sound characters that is damage, and otherwise another charset.
 * @param {HTMLFormElement} form
 * @param {string} input
 * @param {string} output with loose bytes
 * @param {AbortSignal} signal
 */
async function drawBadBytes(form, input, output, signal) {
  const bad = output.match(looseBytes)?.length ?? 0;
  const sound = output.replace(/[\0-\x7f\udc80-\udcff]+/gu, "").length;
  const first = output.search(looseBytes);
  const run = /^[\udc80-\udcff]+/u.exec(output.slice(first, first + 16))?.[0].length ?? 1;
  const start = placeInInput(input, new Bytes(output.slice(0, first)).length);
  const place = { text: input, start, length: 3 * run };
  const lead = `${count(bad, "byte")} ${bad === 1 ? "is" : "are"} not UTF-8, and ${bad === 1 ? "stays an escape" : "stay escapes"} in the text.`;

  const remove = remedy(form, { input: input.slice(0, start) + input.slice(start + place.length) }, "Remove the marked bytes");
  // What is left of a cut character is at most three bytes.
  if (run <= 3 && (sound >= bad || (sound > 0 && bad === run && (first === 0 || first + run === output.length)))) {
    return drawFault({ tone: "warning", message: `${lead} The rest is UTF-8, so a character was probably cut here.`, place, remedies: [remove] });
  }
  const readings = await offerCharsets(form, input.slice(start), signal);
  const advice = readings.length > 0 ? "The text may be in another charset:" : "The data may be binary, or cut short.";
  return drawFault({ tone: "warning", message: `${lead} ${advice}`, place, remedies: bad === run && run <= 3 ? [...readings, remove] : readings });
}

/**
 * Returns the index in input of what became a given byte of the result.
 * @param {string} input
 * @param {number} offset
 */
function placeInInput(input, offset) {
  for (const { 0: piece, 1: escape, index } of input.matchAll(/(%[0-9a-f]{2})|[^%]+|%/gi)) {
    if (offset <= 0) return index;
    offset -= escape ? 1 : new Bytes(piece).length;
  }
  return input.length;
}
