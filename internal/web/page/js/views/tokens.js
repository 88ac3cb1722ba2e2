/** @import { Verdict } from "../elements/output.js" */
/** @import { Reply, View } from "../types.js" */

import { call } from "../api.js";
import { part } from "../dom.js";
import { blank, showVerdict } from "../elements/output.js";

/** @typedef {{ normalized?: string, decoded?: boolean, unreserved?: boolean, valid?: boolean }} Answer */

/** @type {Record<string, (answer: Answer) => Verdict>} */
const tools = {
  normalize: ({ normalized = "", decoded }) => [
    "info",
    normalized,
    decoded ? "Decoded: the character is unreserved." : "Not decoded: the character is not unreserved.",
  ],
  unreserved: ({ unreserved }) =>
    unreserved ? ["yes", "Unreserved", "It means the same as its escape."] : ["no", "Not unreserved", "As data, it needs an escape."],
  triplet: ({ valid }) => (valid ? ["yes", "Valid", "It stands for one byte."] : ["no", "Not valid", "It is not % and two hex digits."]),
};

/** @type {View} */
export const tokens = {
  async update(form, values, signal) {
    const summaries = Object.entries(tools).map(async ([tool, judge]) => {
      const input = values[tool] ?? "";
      const card = part(form, `[data-tool="${tool}"]`);
      /** @type {Reply<Answer>} */
      const reply = await call(`token/${tool}`, { input }, signal);
      const summary = input ? showVerdict(card, reply, input, judge) : showVerdict(card, blank, input, () => ["none", "No token yet", "Type one above."]);
      return card.contains(document.activeElement) ? summary : "";
    });
    return (await Promise.all(summaries)).join("");
  },
};
