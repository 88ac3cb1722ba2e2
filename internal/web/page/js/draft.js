// Keeps what a view holds across a reload: for this tab only, and with no password or token in it.

/** @import { Reply, Report, Values } from "./types.js" */

import { call, pauseIfLong, transform, Unreachable } from "./api.js";
import { TextField } from "./elements/field.js";
import { controls, read, withDefaults, write } from "./form.js";
import { load, save } from "./storage.js";

/**
 * In running text a space or a quote ends a secret, but in a link it does not, as explain knows.
 * @param {string} input
 * @param {AbortSignal} signal
 */
async function redact(input, signal) {
  const mayBeLink = /^\s*\S*[=:].*[\s"'`<>]/.test(input.slice(0, 2000)) && !input.trim().includes("\n");
  /** @type {Reply<Report> | undefined} */
  const reply = mayBeLink ? await call("explain", { input }, signal) : undefined;
  return transform("redact", { input: reply?.result?.redacted ?? input }, signal);
}

/**
 * Returns a view's values with xxxxx for each secret, or nothing if a text could not be searched.
 * @param {HTMLFormElement} form
 * @param {Values} values
 * @param {AbortSignal} signal
 */
export async function withoutSecrets(form, values, signal) {
  const safe = { ...values };
  for (const { name } of controls(form).filter((each) => each.matches("text-field, [type=text]") && values[each.name])) {
    const redacted = await redact(values[name] ?? "", signal).catch((error) => {
      if (!(error instanceof Unreachable)) throw error;
    });
    if (redacted === undefined) return undefined;
    safe[name] = redacted;
  }
  return safe;
}

/** @typedef {{ values: Values, masked: string[], lost: string[] }} Kept the last two are names of fields */

export class Draft {
  #form;
  #key;
  #saving = new AbortController();

  /** Whether a reload would lose text, besides secrets. */
  atRisk = false;
  /** Whether the text that was last stored had a password or token taken out. */
  hasSecret = false;
  /** When the view was last changed, in this page or before a reload. */
  changedAt;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#key = `draft.${form.dataset.view}`;
    this.changedAt = Number(load("sessionStorage", `${this.#key}.time`));
  }

  /** Fills the view as it was before a reload, and returns whether anything was kept. */
  restore() {
    /** @type {Kept | null} */
    const kept = load("sessionStorage", this.#key);
    if (!kept) return false;
    write(this.#form, withDefaults(this.#form, kept.values));
    for (const field of this.#fields) {
      if (kept.masked.includes(field.name)) {
        field.remark("A password or token is never kept across a reload, so xxxxx stands in its place.", (text) => text.includes("xxxxx"));
      } else if (kept.lost.includes(field.name)) {
        field.remark("The text could not be kept across the reload.", (text) => text === "");
      }
    }
    return true;
  }

  get #fields() {
    return controls(this.#form).filter((each) => each instanceof TextField);
  }

  /** Takes note that the view has changed. */
  touch() {
    this.atRisk = true;
    save("sessionStorage", `${this.#key}.time`, (this.changedAt = Date.now()));
  }

  /** Stores the view, once the operations have said where its secrets are. */
  async keep() {
    if (!this.atRisk) return;
    this.#saving.abort();
    const { signal } = (this.#saving = new AbortController());
    const { show_secrets: _, ...values } = read(this.#form);
    try {
      await pauseIfLong(values, signal);
      this.#store(values, await withoutSecrets(this.#form, values, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /**
   * @param {Values} values
   * @param {Values} [safe]
   */
  #store(values, safe) {
    const filled = this.#fields.filter(({ name }) => values[name]);
    const masked = filled.filter(({ name, hasRemark }) => hasRemark || safe?.[name] !== values[name]).map(({ name }) => name);
    this.hasSecret = Object.keys(values).some((name) => safe && safe[name] !== values[name]);
    this.atRisk = !safe || !save("sessionStorage", this.#key, { values: safe, masked, lost: [] });
    // An older text must not come back as if it were the last.
    if (this.atRisk) save("sessionStorage", this.#key, { values: {}, masked: [], lost: filled.map(({ name }) => name) });
  }
}
