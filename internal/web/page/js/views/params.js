// Parameters: a URL's query as a table to edit, and as JSON.

/** @import { Pair } from "../query.js" */
/** @import { Output, Reply, View } from "../types.js" */

import { call } from "../api.js";
import { Bytes } from "../bytes.js";
import { count, el, fillList, find, part } from "../dom.js";
import { TextField } from "../elements/field.js";
import { blank, showOutput } from "../elements/output.js";
import { control, edit, read, write } from "../form.js";
import { joinPair, Query, readable, respell } from "../query.js";
import { offerCharsets, warnOfUTF8 } from "./charsets.js";

const SHOWN_ROWS = 50;

/** What the table shows, and the text that it stands for. The table is not drawn again while it is typed in. */
let table = { query: new Query(""), text: /** @type {string | undefined} */ (undefined) };
/** The last answers, which the two buttons under them take. */
let [asJSON, asQuery] = ["", ""];

/** @type {View} */
export const params = {
  start(form) {
    part(form, "#add-param").addEventListener("click", () => {
      const pair = { key: "", value: "", isNew: true };
      const row = drawRow(form, pair);
      table.query.pairs.push(pair);
      part(form, "#pairs").append(row);
      find(row, "text-field", TextField).focus();
    });
    part(form, "#edit-json").addEventListener("click", () => {
      if (form.matches(".stale")) return;
      edit(form, { json: asJSON });
      control(form, "json")?.focus();
    });
    part(form, "#use-query").addEventListener("click", () => {
      const { input = "", json, nested } = read(form);
      if (!form.matches(".stale") && json !== asJSON) edit(form, { input: String(new Query(input).replacePairs(asQuery, Boolean(nested))) });
    });
  },

  async update(form, { input = "", json = "", nested, lenient, charset }, signal) {
    const parts = new Query(input);
    if (input !== table.text) {
      table = { query: parts, text: input };
      fillList(part(form, "#pairs"), parts.pairs.filter(joinPair), SHOWN_ROWS, (pair) => drawRow(form, pair));
    }
    const summary = count(parts.pairs.filter(joinPair).length, "parameter") + (parts.inFragment ? " in the fragment" : "");
    part(form, "#pairs-count").textContent = summary;

    // With a "?" in front, the operation cannot take the query for a URL of its own.
    /** @type {[Reply<Output>, Reply<Output>]} */
    const [decoded, encoded] = await Promise.all([
      parts.query ? call("form/decode", { input: `?${parts.query}`, nested: Boolean(nested), lenient: Boolean(lenient), charset }, signal) : blank,
      json.trim() ? call("form/encode", { input: json, brackets: Boolean(nested), charset }, signal) : blank,
    ]);
    if (decoded.problem?.offset !== undefined) decoded.problem.offset += new Bytes(parts.before + parts.mark).length - "?".length;
    const { offset = 0, options = [] } = decoded.problem ?? {};
    const charsets = options.includes("charset") ? await offerCharsets(form, new Bytes(input).slice(offset), signal) : [];
    const warnings = charset ? await warnOfUTF8(form, parts.query, charset, { charset: "" }, signal) : [];

    [asJSON, asQuery] = [indent(decoded.result?.output ?? ""), encoded.result?.output ?? ""];
    showOutput(part(form, "#to-json"), decoded.result ? { ...decoded, result: { output: asJSON } } : decoded, input);
    form.querySelector("#to-json .body .remedies")?.prepend(...charsets);
    part(form, "#to-json .faults").replaceChildren(...warnings);
    showOutput(part(form, "#from-json"), encoded, json);
    find(form, "#edit-json", HTMLButtonElement).disabled = asJSON === "";
    find(form, "#use-query", HTMLButtonElement).disabled = asQuery === "";
    return summary;
  },
};

/**
 * @param {HTMLFormElement} form
 * @param {Pair} pair
 */
function drawRow(form, pair) {
  /** @type {(side: "key" | "value", label: string) => TextField} */
  const cell = (side, label) => {
    const field = /** @type {TextField} */ (document.createElement("text-field"));
    const hint = pair[side] === undefined ? "no value" : pair.isNew ? label : "";
    for (const [name, value] of Object.entries({ bare: "", label, hint })) field.setAttribute(name, value);
    field.toggleAttribute("line", side === "key");
    field.value = readable(pair[side] ?? "");
    // The event goes on to the form, which then finds the URL changed.
    field.addEventListener("input", () => {
      pair[side] = respell(pair[side] ?? "", field.value);
      write(form, { input: (table.text = String(table.query)) });
    });
    return field;
  };

  const remove = el("button", { type: "button", class: "quiet", "aria-label": "Remove this parameter", title: "Remove" }, "✕");
  const row = el("li", {}, cell("key", "Key"), cell("value", "Value"), remove);
  remove.addEventListener("click", ({ detail }) => {
    if (detail > 1) return; // the second click of a double click has landed on the next row
    table.query.pairs = table.query.pairs.filter((other) => other !== pair);
    (row.nextElementSibling?.querySelector("button") ?? part(form, "#add-param")).focus();
    row.remove();
    edit(form, { input: (table.text = String(table.query)) });
  });
  return row;
}

/**
 * Spreads compact JSON over lines. JSON.parse would move the keys that are numbers to the front.
 * @param {string} json
 */
function indent(json) {
  let depth = 0;
  const newline = () => `\n${"  ".repeat(depth)}`;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\}|\[\]|[{}[\],:]/g, (token) => {
    if (token === "{" || token === "[") return depth++, token + newline();
    if (token === "}" || token === "]") return depth--, newline() + token;
    return token === "," ? token + newline() : token === ":" ? ": " : token;
  });
}
