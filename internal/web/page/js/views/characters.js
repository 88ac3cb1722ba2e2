/** @import { Character, Characters, Reply } from "../types.js" */

import { badge, count, el, fillList } from "../dom.js";
import { CommandLine } from "../elements/output.js";
import { escaped } from "../text.js";

const SHOWN_ROWS = 100;

/** A card with a row for each character of a text. */
export class CharacterTable extends HTMLElement {
  #rows = el("tbody");
  #note = el("p", { class: "note" });
  #command = new CommandLine();

  connectedCallback() {
    const title = "Character by character";
    const columns = ["Char", "Code point", "UTF-8", "Encoded", "Class"].map((name) => el("th", { scope: "col" }, name));
    const table = el("table", {}, el("thead", {}, el("tr", {}, ...columns)), this.#rows);
    this.className = "card characters answer";
    this.hidden = true;
    this.append(
      el("header", {}, el("h2", {}, title), el("p", {}, this.getAttribute("about") ?? "")),
      el("div", { class: "scroll", tabindex: "0", role: "group", "aria-label": title }, table),
      this.#note,
      this.#command,
    );
  }

  /** @param {Reply<Characters>} reply */
  show(reply) {
    const rows = reply.result?.characters ?? [];
    const more = (reply.result?.input_size.characters ?? 0) - rows.length;
    fillList(this.#rows, rows, SHOWN_ROWS, drawCharacter);
    this.#note.textContent = more ? `The table leaves out the last ${count(more, "character")}.` : "";
    this.#command.show(reply);
    this.hidden = rows.length === 0;
  }
}

/** @param {Character} character */
function drawCharacter({ char, code_point = "", name = "", utf8, encoded, class: role }) {
  const glyph = char.trim() ? char : el("span", { class: "muted", role: "img", "aria-label": name || "no glyph" }, char ? "␣" : "⬚");
  return el(
    "tr",
    {},
    el("th", { scope: "row", class: "text" }, glyph),
    el("td", {}, el("code", {}, code_point), el("small", {}, name)),
    el("td", { class: "text" }, utf8),
    el("td", { class: "text" }, ...escaped(encoded)),
    el("td", {}, badge(role, role)),
  );
}

customElements.define("character-table", CharacterTable);
