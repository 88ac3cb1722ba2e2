// Explain's first answer: the link with every certain fix applied.

/** @import { Reply, Report } from "../types.js" */

import { call } from "../api.js";
import { copyButton } from "../clipboard.js";
import { action, count, part } from "../dom.js";
import { drawValue } from "../elements/value.js";

/**
 * @typedef {object} Repair
 * @property {string} [fixed] absent if no fix is certain
 * @property {string} [shown] fixed, with passwords masked unless they are asked for
 * @property {string} [redacted] fixed, or else the input, with xxxxx for each secret; absent if there is none
 */

/**
 * @param {Report} report
 * @param {string} input
 * @param {boolean} show_secrets
 * @param {AbortSignal} signal
 * @returns {Promise<Repair>}
 */
export async function repair(report, input, show_secrets, signal) {
  /** @type {(input: string, show_secrets: boolean) => Promise<Reply<Report>>} */
  const explain = (input, show_secrets) => call("explain", { input, show_secrets }, signal);
  const fixed = report.fixed_masked ? (await explain(input, true)).result?.fixed : report.fixed;
  if (fixed === undefined || report.redacted === undefined) return { fixed, shown: fixed, redacted: report.redacted };
  const { result } = await explain(fixed, show_secrets);
  return { fixed, shown: result?.input, redacted: result?.redacted };
}

/**
 * @param {HTMLElement} card
 * @param {Repair} repair
 * @param {Report} report
 * @param {(text: string) => void} use puts a text in place of the input
 */
export function showRepair(card, { fixed, shown = "", redacted }, { findings, tree }, use) {
  const left = findings.filter(({ certain, severity }) => !certain && severity !== "info").length;
  const remarks = [
    left > 0 ? `${count(left, "finding")} below ${left === 1 ? "needs" : "need"} your decision.` : "",
    redacted === undefined ? "" : "Copy gives the password or token too.",
  ];
  card.hidden = fixed === undefined && redacted === undefined;
  card.dataset.tone = fixed === undefined ? "none" : "yes";
  part(card, "h2").textContent = fixed === undefined ? "This holds a password or token" : tree.kind === "text" ? "Repaired text" : "Repaired link";
  part(card, "header p").textContent =
    fixed === undefined ? "Copy redacted gives the link with xxxxx in its place." : ["Every fix whose meaning is certain is applied.", ...remarks].join(" ").trim();

  const buttons = redacted === undefined ? [] : [copyButton("the link with xxxxx for its secrets", () => redacted, "Copy redacted")];
  if (fixed !== undefined) {
    const copy = copyButton("the repaired link", () => fixed);
    copy.classList.add("primary");
    buttons.unshift(copy);
    buttons.push(action({ class: "use" }, () => use(fixed), "Use as input"));
  }
  part(card, ".remedies").replaceChildren(...buttons);
  part(card, ".body").replaceChildren(...(fixed === undefined ? [] : [drawValue(shown, { limit: 600 })]));
}
