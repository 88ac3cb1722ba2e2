// Explain's findings, each with its fix.

/** @import { Bytes } from "../bytes.js" */
/** @import { Finding } from "../types.js" */

import { action, badge, count, el, number } from "../dom.js";
import { drawValue } from "../elements/value.js";
import { plain, shorten } from "../text.js";

/** @param {Finding[]} findings */
export function tally(findings) {
  const counts = ["error", "warning", "info"].flatMap((severity) => {
    const n = findings.filter((finding) => finding.severity === severity).length;
    return n ? [severity === "info" ? `${number(n)} for information` : count(n, severity)] : [];
  });
  return counts.join(", ") || "None. Nothing here is likely to be misread.";
}

/**
 * @param {Finding} finding
 * @param {Bytes} bytes
 * @param {(finding: Finding, fix?: string) => void} apply
 */
export function drawFinding(finding, bytes, apply) {
  const { code, severity, start, end, message, fix } = finding;

  /** @type {(fix: string | undefined, label: string, ...face: (Node | string)[]) => HTMLElement} */
  const offer = (fix, label, ...face) => action({ "aria-label": `${label}, for ${code} at byte ${start}` }, () => apply(finding, fix), ...face);

  const item = el(
    "li",
    { class: "finding", "data-tone": severity, tabindex: "0" },
    el("header", {}, badge(severity, severity), el("h3", {}, code), el("span", { class: "aside" }, `byte ${number(start)}`)),
    el("p", {}, message),
  );
  if (fix !== undefined || finding.fix_masked) {
    const change = fix === undefined ? [el("span", { class: "aside" }, "The fix holds the password, so it is not shown.")] : drawChange(bytes.slice(start, end), fix);
    item.append(el("div", { class: "fix" }, el("div", { class: "change" }, ...change), offer(fix, "Apply fix", "Apply fix")));
  }
  const readings = (finding.candidates ?? []).map(({ charset, text, fix }) =>
    offer(fix, `Read as ${shorten(text, 20)} ${charset}`, el("span", { class: "text" }, ...plain(shorten(text, 20))), " ", el("span", { class: "muted" }, charset)),
  );
  if (readings.length > 0) item.append(el("div", { class: "remedies readings" }, el("span", { class: "aside" }, "Read as"), ...readings));
  return item;
}

/**
 * @param {string} found
 * @param {string} fix
 */
function drawChange(found, fix) {
  /** @type {(tag: "del" | "ins", text: string) => Node | string} */
  const side = (tag, text) => text && el(tag, {}, drawValue(text, { limit: 80, draw: plain }));
  return [side("del", found), found && fix ? "→" : "", side("ins", fix)];
}
