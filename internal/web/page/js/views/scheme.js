/** @import { Reply, Report } from "../types.js" */

import { call } from "../api.js";
import { drawFault, remedy } from "../elements/fault.js";
import { head } from "../text.js";

/**
 * Draws a warning if any of the URLs starts with its host, which RFC 3986 takes for a scheme or a path.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} urls by the name of the control
 * @param {AbortSignal} signal
 */
export async function warnOfMissingScheme(form, urls, signal) {
  /** @type {Record<string, string>} */
  const changes = {};
  for (const [name, url] of Object.entries(urls)) {
    if (/^\s*[a-z]+:\/\//i.test(url)) continue;
    /** @type {Reply<Report>} */
    const { result } = await call("explain", { input: head(url, 300) }, signal);
    if (result?.findings.some(({ code }) => code === "missing-scheme")) changes[name] = `https://${url.trimStart()}`;
  }
  if (Object.keys(changes).length === 0) return [];
  const message = "With no scheme in front, a host and its port are not read as such: in localhost:3000/a the scheme is localhost, and example.com/a is all path.";
  return [drawFault({ tone: "warning", message, remedies: [remedy(form, changes, "Put https:// in front")] })];
}
