/** @import { Character, Reply, View } from "../types.js" */

import { call } from "../api.js";
import { el, part } from "../dom.js";
import { showCommand } from "../elements/output.js";

/** @type {View} */
export const reference = {
  async update(form, { set }, signal) {
    /** @type {Reply<{ characters: Character[] }>} */
    const reply = await call("ascii", { set }, signal);
    const characters = reply.result?.characters ?? [];
    part(form, ".ascii").replaceChildren(...characters.map(drawCell));
    showCommand(form, reply);
    const kept = characters.filter(({ kept }) => kept).length;
    return (part(form, "#ascii header p").textContent = reply.problem?.detail ?? `This set keeps ${kept} of the 128 characters.`);
  },
};

/** @param {Character} character */
function drawCell({ char, name = "", encoded, kept, class: role }) {
  const glyph = char.trim() ? el("span", {}, char) : el("span", { class: "name" }, char ? "SP" : name);
  return el("li", { class: kept ? "kept" : "", title: `${name}, ${role}` }, glyph, el("span", {}, kept ? "kept" : encoded));
}
