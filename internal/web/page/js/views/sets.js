// Encode's table of one text under every set.

/** @import { Reply, SetRow } from "../types.js" */

import { call } from "../api.js";
import { action, badge, el, number, part } from "../dom.js";
import { showCommand } from "../elements/output.js";
import { drawValue } from "../elements/value.js";
import { edit } from "../form.js";
import { boundary, commonStart, head, SHOWN } from "../text.js";
import { bar, percent } from "./sizes.js";

/** The pair that people most often confuse leads the table. */
const leading = ["js-uri", "js-component"];

/**
 * Returns text with the line breaks that were chosen. A submitted form sends CR LF, and all else takes LF.
 * @param {string} text
 * @param {string} breaks
 * @param {string} set
 */
export const withLineBreaks = (text, breaks, set) => (breaks === "crlf" || (breaks === "" && set === "form") ? text.replace(/\r?\n/g, "\r\n") : text);

/**
 * @param {HTMLFormElement} form
 * @param {string} input
 * @param {string} breaks
 * @param {string} chosen
 * @param {AbortSignal} signal
 */
export async function showSets(form, input, breaks, chosen, signal) {
  // Nearly all sets agree on letters and digits, so a sample starts near the first other character.
  const from = input.length > SHOWN ? boundary(input, Math.max(input.search(/[^a-z0-9]/i) - 20, 0)) : 0;
  const sample = head(input.slice(from), SHOWN);
  /** @type {(set: string) => Promise<Reply<{ sets: SetRow[] }>>} */
  const compare = (set) => call("sets", { input: withLineBreaks(sample, breaks, set) }, signal);
  const reply = await compare("");
  const asForm = sample.includes("\n") ? await compare("form") : reply;
  const rows = (reply.result?.sets ?? []).map((row, i) => (row.name === "form" && asForm.result?.sets[i]) || row);

  const card = part(form, "#sets");
  card.hidden = input === "";
  part(card, "ul").replaceChildren(...drawSets(form, rows, chosen, sample === input));
  part(card, ".note").textContent = sample === input ? "" : `Compared on ${number(sample.length)} characters. Choose a set to encode them all.`;
  showCommand(card, reply);
}

/**
 * Each row shows the place where it first differs from the chosen set's.
 * @param {HTMLFormElement} form
 * @param {SetRow[]} sets
 * @param {string} chosen
 * @param {boolean} isWhole whether the rows are of the whole input, and so worth copying
 */
function drawSets(form, sets, chosen, isWhole) {
  const largest = Math.max(...sets.map(({ bytes }) => bytes));
  const ordered = sets.toSorted((a, b) => Number(leading.includes(b.name)) - Number(leading.includes(a.name)));
  const model = sets.find(({ name }) => name === chosen)?.output ?? "";
  const partings = ordered.map(({ output = "" }) => (output === model ? 0 : commonStart(output, model)));
  const usual = partings.find(Boolean) ?? 0;

  return ordered.map(({ name, source, reversible, output = "", bytes, growth }, i) => {
    const choose = action({ class: "name", title: "Encode with this set" }, () => edit(form, { set: name === "component" ? "" : name }), name);
    return el(
      "li",
      name === chosen ? { "aria-current": "true" } : {},
      el("p", {}, choose, " ", reversible ? "" : badge("not reversible", "warning"), el("span", { class: "muted" }, source)),
      el("p", { class: "number" }, `${number(bytes)} B `, el("span", { class: "muted" }, percent(growth)), bar(bytes, largest)),
      drawValue(output, { name: isWhole ? `the text under ${name}` : undefined, limit: 120, around: output === model ? usual : partings[i] }),
    );
  });
}
