// Undo for a whole view. A text area's own forgets everything when a script sets its text.

/** @import { Values } from "./types.js" */

import { TextField } from "./elements/field.js";
import { control, read, write } from "./form.js";

const MOST_STEPS = 200;
/** Keys that come within this many milliseconds of each other are undone together. */
const BURST = 1000;

export class UndoStack {
  #form;
  /** @type {Values[]} */
  #past = [];
  /** @type {Values[]} */
  #future = [];
  #present;
  #lastKey = { time: -Infinity, target: /** @type {EventTarget | null} */ (null) };

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#present = read(form);
  }

  /**
   * Takes note of an input event, and returns whether it changed anything.
   * @param {Event} event
   */
  record(event) {
    const values = read(this.#form);
    if (Object.keys(values).every((name) => values[name] === this.#present[name])) return false;

    const isKey = event instanceof InputEvent && !event.inputType.match(/Paste|Cut|Drop|Drag/);
    const continues = isKey && event.target === this.#lastKey.target && event.timeStamp - this.#lastKey.time < BURST;
    this.#lastKey = { time: event.timeStamp, target: isKey ? event.target : null };
    if (!continues) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#present];
    this.#future = [];
    this.#moveTo(values);
    return true;
  }

  /**
   * Goes one step back or forward, and returns whether there was one.
   * @param {"undo" | "redo"} way
   */
  step(way) {
    const [from, to] = way === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    const values = from.pop();
    if (!values) return false;
    to.push(this.#present);
    write(this.#form, values);
    for (const [name, text] of Object.entries(values)) {
      const field = control(this.#form, name);
      if (field instanceof TextField && text !== this.#present[name]) placeCaret(field, this.#present[name] ?? "");
    }
    this.#lastKey.target = null;
    this.#moveTo(values);
    return true;
  }

  /** @param {Values} values */
  #moveTo(values) {
    this.#present = values;
    this.#form.classList.toggle("undoable", this.#past.length > 0);
  }
}

/**
 * Puts the caret where the change from an earlier text ends.
 * @param {TextField} field
 * @param {string} earlier
 */
function placeCaret(field, earlier) {
  const text = field.value;
  let end = text.length;
  while (end > 0 && text[end - 1] === earlier[earlier.length - text.length + end - 1]) end--;
  field.select(end, end);
}

/**
 * Calls step for each way to ask for undo or redo: the keys, a menu, and a field's button.
 * @param {(way: "undo" | "redo") => void} step
 */
export function onUndo(step) {
  /** @type {(event: Event, way: "undo" | "redo") => void} */
  const take = (event, way) => {
    event.preventDefault();
    step(way);
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // On a layout with no Latin letters, the key's place decides.
    const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (letter === "z") take(event, event.shiftKey ? "redo" : "undo");
    if (letter === "y" && event.ctrlKey) take(event, "redo");
  });
  addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history")) take(event, event.inputType === "historyUndo" ? "undo" : "redo");
  });
  addEventListener("click", (event) => event.target instanceof Element && event.target.matches(".undo") && take(event, "undo"));
}
