// Starts the page: shows the view that the address names, and keeps it current.

/** @import { View } from "./types.js" */

import { pauseIfLong, Unreachable } from "./api.js";
import { announce, part } from "./dom.js";
import { Draft } from "./draft.js";
import { TextField } from "./elements/field.js";
import { addChoices, controls, edit, formNamed, openIn, read, withDefaults, write } from "./form.js";
import { copyLink, dropLinkFromAddress, isOutdated, readLink, stampAddress } from "./link.js";
import { endTrouble, hush, showTrouble, tell } from "./notice.js";
import { wireTheme } from "./theme.js";
import { transport } from "./transport.js";
import { onUndo, UndoStack } from "./undo.js";
import { compare } from "./views/compare.js";
import { decode } from "./views/decode.js";
import { encode } from "./views/encode.js";
import { explain } from "./views/explain.js";
import { normalize } from "./views/normalize.js";
import { params } from "./views/params.js";
import { reference } from "./views/reference.js";
import { sanitize } from "./views/sanitize.js";
import { tokens } from "./views/tokens.js";

/** After this many milliseconds with no answer, the page says so. */
const PATIENCE = 3000;

/** @typedef {{ name: string, view: View, form: HTMLFormElement, draft: Draft, undo: UndoStack }} Tab */

const tabs = Object.entries({ encode, decode, explain, params, sanitize, normalize, compare, tokens, reference }).map(([name, view]) => wire(name, view));
const home = /** @type {Tab} */ (tabs[0]);
let current = home;
let pending = new AbortController();
/** The timer that runs from the oldest input that has no answer. */
let waiting = 0;

/**
 * @param {string} name
 * @param {View} view
 * @returns {Tab}
 */
function wire(name, view) {
  const form = formNamed(name);
  const draft = new Draft(form);
  addChoices(form);
  view.start?.(form);

  const examples = /** @type {HTMLElement[]} */ ([...form.querySelectorAll(".examples button")]);
  /** @type {(button: HTMLElement, put: typeof write) => void} */
  const tryExample = (button, put) => {
    put(form, withDefaults(form, button.dataset));
    for (const each of controls(form)) if (each instanceof TextField) each.isExample = true;
  };
  for (const button of examples) button.addEventListener("click", () => tryExample(button, edit));
  if (!draft.restore() && examples[0]) tryExample(examples[0], write);

  const tab = { name, view, form, draft, undo: new UndoStack(form) };
  form.addEventListener("input", (event) => tab.undo.record(event) && changed(tab));
  form.addEventListener("submit", (event) => event.preventDefault());
  return tab;
}

/** @param {Tab} tab */
function changed(tab) {
  tab.draft.touch();
  if (tab !== current) return;
  dropLinkFromAddress();
  hush();
  refresh();
}

/** Shows the view in the address: "#explain", or "#explain?input=..." from a link. */
function route() {
  const [, wanted = "", query] = /^#([^?]*)(?:\?(.*))?$/.exec(location.hash) ?? [];
  const found = tabs.find(({ name }) => name === wanted);
  current = found ?? home;
  const { name, form, draft, undo } = current;

  hush();
  if (!found) {
    if (wanted) tell("The link names a view that this page does not have.", "Choose one above.");
  } else if (query !== undefined && isOutdated(draft.changedAt)) {
    dropLinkFromAddress();
  } else if (query !== undefined) {
    write(form, readLink(form, query));
    if (undo.record(new Event("input"))) draft.touch();
    stampAddress();
  }

  for (const tab of tabs) tab.form.hidden = tab !== current;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  document.title = `${part(form, "h1").textContent} · percent`;
  refresh();
}

/** Answers the current view's input, and drops any answer still on its way. */
async function refresh() {
  pending.abort();
  const { signal } = (pending = new AbortController());
  const { view, form, draft } = current;
  const values = read(form);
  form.classList.add("stale");
  waiting ||= setTimeout(() => showTrouble(transport.whySlow()), PATIENCE);
  try {
    const answering = pauseIfLong(values, signal).then(() => view.update(form, values, signal));
    const [summary] = await Promise.all([answering, draft.keep()]);
    signal.throwIfAborted();
    if (draft.hasSecret) dropLinkFromAddress();
    announce(summary);
    form.classList.remove("stale");
    endTrouble();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Unreachable)) throw error;
    showTrouble(transport.whyFailed());
  }
  clearTimeout(waiting);
  waiting = 0;
}

function tryAgain() {
  transport.restart?.();
  refresh();
  for (const tab of tabs) if (tab !== current) tab.draft.keep();
}

for (const link of document.querySelectorAll("main a[href^='#']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    openIn(link.getAttribute("href")?.slice(1) ?? "", read(current.form).input ?? "");
  });
}
part(document, "#link").addEventListener("click", () => copyLink(current.form));
part(document, "#skip").addEventListener("click", () => part(current.form, "textarea, #ascii select").focus());
part(document, "#offline button").addEventListener("click", tryAgain);
part(document, "#privacy").textContent = transport.privacy;
part(document, "#api").hidden = !transport.hasAPI;
onUndo((way) => current.undo.step(way) && changed(current));
addEventListener("beforeunload", (event) => tabs.some(({ draft }) => draft.atRisk) && event.preventDefault());
addEventListener("hashchange", route);
wireTheme();
route();
