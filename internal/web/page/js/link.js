// Links to a view with its input: "#decode?input=a%2520b&plus=on". A fragment is never sent to a server.

/** @import { Values } from "./types.js" */

import { copy } from "./clipboard.js";
import { el, flash, part } from "./dom.js";
import { withoutSecrets } from "./draft.js";
import { TextField } from "./elements/field.js";
import { control, isCheckbox, read, withDefaults } from "./form.js";
import { hush, tell } from "./notice.js";
import { shorten } from "./text.js";

/** Other programs cut or refuse longer links. */
const LINK_LIMIT = 32_000;
/** How many milliseconds the search for secrets may take before the user is asked instead. */
const SEARCH_TIME = 3000;

/**
 * Returns what a link's query gives a view's controls, and tells the user what in it could not be used.
 * @param {HTMLFormElement} form
 * @param {string} query
 */
export function readLink(form, query) {
  /** @type {Values} */
  const values = {};
  const flaws = new Set();
  for (const [name, value] of new URLSearchParams(query)) {
    const found = control(form, name);
    if (!found) flaws.add(`This view has no “${shorten(name, 24)}”, so that was left out.`);
    else if (name in values) flaws.add(`“${name}” is given more than once, and the first is used.`);
    else values[name] = isCheckbox(found) && /^(false|off|no|0)$/i.test(value) ? "" : value;
    if (value.includes("\ufffd") && !/%EF%BF%BD/i.test(query)) flaws.add("It is cut short or not UTF-8, and � stands for what was lost.");
  }
  if (flaws.size > 0) tell("Not all of the link could be used.", [...flaws].slice(0, 5).join(" "));
  return withDefaults(form, values);
}

/** Notes in the tab's history when the address was a true picture of the view. */
export const stampAddress = (address = location.hash) => history.replaceState({ at: Date.now() }, "", address);

/** Leaves only the view's name in the address. */
export function dropLinkFromAddress() {
  if (location.hash.includes("?")) history.replaceState(null, "", location.hash.split("?")[0]);
}

/**
 * Returns whether the address is a link that was open before, and has been typed over since.
 * @param {number} changedAt
 */
export const isOutdated = (changedAt) => changedAt > (history.state?.at ?? Infinity);

/**
 * Copies a link to the view as it is. If that would give away a secret, it asks first.
 * @param {HTMLFormElement} form
 */
export async function copyLink(form) {
  const button = part(document, "#link");
  const { show_secrets: _, ...values } = read(form);
  const remarks = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) ? ["It opens only on this machine, where the page is served."] : [];
  // A scratch field may still hold what belonged to an earlier input.
  const scratch = form.querySelector("[data-scratch]");
  if (scratch instanceof TextField && scratch.value && values.input) {
    delete values[scratch.name];
    remarks.push(`It leaves out the field “${scratch.label}”.`);
  }
  /** @type {(link: string) => Promise<void>} */
  const give = async (link) => {
    hush();
    if ((await copy(button, link)) && remarks.length > 0) tell("The link is copied.", remarks.join(" "));
  };
  /** @type {(values: Values) => string} */
  const address = (values) => `#${form.dataset.view}?${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
  if (address(values).length > LINK_LIMIT) return flash(button, "Too long for a link");

  const safe = await withoutSecrets(form, values, AbortSignal.timeout(SEARCH_TIME)).catch(() => undefined);
  if (safe && address(safe) === address(values)) {
    stampAddress(address(values));
    return give(location.href);
  }

  // Neither link goes into the address, where the browser's history would keep it.
  /** @type {(label: string, values: Values) => HTMLElement} */
  const choice = (label, values) => {
    const chosen = el("button", { type: "button" }, label);
    chosen.addEventListener("click", () => {
      give(new URL(address(values), location.href).href);
      button.focus();
    });
    return chosen;
  };
  const whole = choice("Copy it as it is", values);
  if (safe) tell("This holds a password or token.", "Anyone with the link can read it.", choice("Copy with xxxxx in its place", safe), whole);
  else tell("The text could not be searched for passwords.", "Anyone with the link can read all of it.", whole);
}
