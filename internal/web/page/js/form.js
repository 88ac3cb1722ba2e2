// Reading and filling a view's controls, whose names are the API's.

/** @import { Values } from "./types.js" */

import { choices } from "./choices.js";
import { el, find } from "./dom.js";
import { TextField } from "./elements/field.js";

/** @typedef {TextField | HTMLInputElement | HTMLSelectElement} Control */

/** @param {string} view */
export const formNamed = (view) => find(document, `[data-view="${view}"]`, HTMLFormElement);

/** @param {Element} element */
export const formOf = (element) => /** @type {HTMLFormElement} */ (element.closest("form"));

/** @param {HTMLFormElement} form */
export const controls = (form) => /** @type {Control[]} */ ([...form.querySelectorAll("[name]")]);

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const control = (form, name) => controls(form).find((found) => found.name === name);

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
export const isCheckbox = (control) => control.matches("[type=checkbox]");

/**
 * Returns each control's value by name. A checkbox is "on" or "".
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export const read = (form) => Object.fromEntries(controls(form).map((each) => [each.name, isCheckbox(each) && !each.checked ? "" : each.value]));

/**
 * Sets the controls that values names, and tells nobody.
 * @param {HTMLFormElement} form
 * @param {Values} values
 */
export function write(form, values) {
  for (const each of controls(form)) {
    const value = values[each.name];
    if (value === undefined) continue;
    // A name that the list lacks goes to the operation, which knows the aliases and refuses the rest.
    if (each instanceof HTMLSelectElement && !Array.from(each.options).some((option) => option.value === value)) {
      each.append(el("option", { value }, value));
    }
    if (isCheckbox(each)) each.checked = value !== "";
    else if (each.value !== value) each.value = value;
  }
}

/**
 * Returns values, with the default of each control that it does not name.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | undefined>} values
 * @returns {Values}
 */
export function withDefaults(form, values) {
  /** @type {(control: Control) => string} */
  const initial = (control) => control.querySelector("option[selected]")?.textContent ?? "";
  return Object.fromEntries(controls(form).map((each) => [each.name, values[each.name] || initial(each)]));
}

/**
 * Changes controls as if the user had, in one step that can be undone.
 * @param {HTMLFormElement} form
 * @param {Values} values
 */
export function edit(form, values) {
  write(form, values);
  form.dispatchEvent(new Event("input"));
}

/**
 * Goes to another view, and takes a text along.
 * @param {string} view
 * @param {string} input
 */
export function openIn(view, input) {
  if (input !== "") edit(formNamed(view), { input });
  location.hash = view;
}

/**
 * Adds the sets and the charsets to their lists, which start with only the default.
 * @param {HTMLFormElement} form
 */
export function addChoices(form) {
  for (const select of form.querySelectorAll("select")) {
    const names = choices[select.name]?.filter((name) => name !== select.options[0]?.text) ?? [];
    select.append(...names.map((name) => el("option", {}, name)));
  }
}
