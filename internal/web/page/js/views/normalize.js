/** @import { Output, Reply, View } from "../types.js" */

import { call } from "../api.js";
import { part } from "../dom.js";
import { blank } from "../elements/output.js";
import { warnOfMissingScheme } from "./scheme.js";
import { addOutputs, showStep } from "./steps.js";
import { chromiumNote } from "./wire.js";

/** @typedef {Output & Record<"protocol" | "username" | "password" | "host" | "pathname", string>} BrowserURL */

/** @type {View} */
export const normalize = {
  start: addOutputs,

  async update(form, { input = "", base }, signal) {
    /** @type {[Reply<Output>, Reply<Output>, Reply<BrowserURL>, HTMLElement[]]} */
    const [normal, syntax, browser, warnings] = await Promise.all([
      call("normalize", { input }, signal),
      call("normalize", { input, syntax_only: true }, signal),
      call("browser", { input, base }, signal),
      warnOfMissingScheme(form, base ? {} : { input }, signal),
    ]);
    /** @type {Reply<Output>} */
    const readable = normal.result ? await call("iri", { input: normal.result.output, unicode_host: true }, signal) : { problem: normal.problem };
    const punycode = /^[^/]*\/\/[^/?#]*xn--/.test(normal.result?.output ?? "");

    part(form, ".faults").replaceChildren(...warnings);
    showStep(form, "syntax", syntax, input);
    showStep(form, "iri", readable, input, punycode ? "A host in another script can look like one that it is not. The first row has its ASCII form." : "");
    showStep(form, "browser", browser, input);
    const [sent, note] = browser.result ? whatIsSent(browser.result) : [];
    showStep(form, "sent", sent ? { result: { output: sent } } : blank, input, note);
    return showStep(form, "scheme", normal, input);
  },
};

/**
 * @param {BrowserURL} url
 * @returns {[sent: string, note: string]}
 */
function whatIsSent({ output = "", protocol, username, password, host, pathname }) {
  if (!/^(http|ws)s?:$/.test(protocol)) return ["", "Nothing: this is not a web address."];
  const [, query = "", fragment] = /^[^?#]*(\?[^#]*)?(#)?/.exec(output) ?? [];
  const notes = [
    username || password ? "The login is not in the address that is sent." : "",
    fragment ? "The fragment stays in the browser." : "",
    chromiumNote(pathname),
  ];
  return [`${protocol}//${host}${pathname}${query}`, notes.filter(Boolean).join(" ")];
}
