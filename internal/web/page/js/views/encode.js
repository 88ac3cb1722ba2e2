// Encode: the result, and the calculator beneath it.

/** @import { Characters, Output, Reply, View } from "../types.js" */

import { call, transform } from "../api.js";
import { find, part } from "../dom.js";
import { drawFault, remedy } from "../elements/fault.js";
import { showOutput } from "../elements/output.js";
import { commonStart } from "../text.js";
import { CharacterTable } from "./characters.js";
import { showSets, withLineBreaks } from "./sets.js";
import { drawFigures } from "./sizes.js";

/** @type {View} */
export const encode = {
  async update(form, { input: typed = "", breaks = "", ...values }, signal) {
    const { set = "", charset = "" } = values;
    const input = withLineBreaks(typed, breaks, set);
    const options = { ...values, input, lower: Boolean(values.lower), browser: Boolean(values.browser && charset) };
    part(form, "#breaks").hidden = !typed.includes("\n");
    part(form, "#unmappable").hidden = charset === "";

    /** @type {[Reply<Output>, Reply<Characters>, HTMLElement[], void]} */
    const [encoded, characters, warnings] = await Promise.all([
      call("encode", options, signal),
      call("chars", options, signal),
      charset ? warnOfChange(form, input, charset, options.browser, signal) : [],
      showSets(form, typed, breaks, set || "component", signal),
    ]);
    part(form, ".faults").replaceChildren(...warnings);
    part(form, ".figures").replaceChildren(...(characters.result ? drawFigures(characters.result) : []));
    find(form, "character-table", CharacterTable).show(characters);
    return showOutput(part(form, ".card"), encoded, input);
  },
};

/**
 * Draws a warning if the charset writes a character as another, as Shift_JIS does with ¥.
 * @param {HTMLFormElement} form
 * @param {string} input
 * @param {string} charset
 * @param {boolean} browser
 * @param {AbortSignal} signal
 */
async function warnOfChange(form, input, charset, browser, signal) {
  const encoded = await transform("encode", { input, charset, browser }, signal);
  const decoded = encoded && (await transform("decode", { input: encoded, charset }, signal));
  if (!decoded || decoded === input) return [];
  const start = commonStart(input, decoded);
  /** @type {(text: string) => string | undefined} */
  const changed = (text) => /^(&#\d+;|.)/su.exec(text.slice(start, start + 12))?.[0];
  const message = `${charset} has no code of its own for ${changed(input)}, so the receiver will read ${changed(decoded)} in its place.`;
  return [drawFault({ tone: "warning", message, place: { text: input, start }, remedies: [remedy(form, { charset: "" }, "Use UTF-8")] })];
}
