// The one element that text is typed into.

import { copy, copyInstead } from "../clipboard.js";
import { el, number } from "../dom.js";
import { SHOWN, shorten } from "../text.js";

/** A browser lays a text area out again on every key, which past this length takes too long. */
const EDITABLE = 50_000;

/**
 * A labelled input. It holds its text itself, since a text area changes line breaks
 * and is given only the start of a long text.
 *
 * With the attribute "line", Enter adds no line break. With "bare" it has no header, and with "copy" a Copy button.
 */
export class TextField extends HTMLElement {
  #area = el("textarea", { rows: "1", spellcheck: "false", autocapitalize: "off", autocorrect: "off" });
  #note = el("p", { class: "note" });
  #text = "";
  #remark = { message: "", applies: (/** @type {string} */ _) => false };

  /** Whether the text is an example, which a paste should replace. */
  isExample = false;

  connectedCallback() {
    const area = this.#area;
    area.ariaLabel = this.label;
    area.placeholder = this.getAttribute("hint") ?? "";
    if (this.hasAttribute("value")) this.value = this.getAttribute("value") ?? "";
    if (!this.hasAttribute("bare")) this.#addHeader();
    this.append(area, this.#note);

    area.addEventListener("focus", () => this.isExample && area.select());
    area.addEventListener("paste", (event) => this.#paste(event));
    area.addEventListener("copy", (event) => this.#copy(event));
    area.addEventListener("keydown", (event) => this.#press(event));
    area.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && this.hasAttribute("line") && event.preventDefault());
    area.addEventListener("input", () => this.#hold(area.value));
  }

  #addHeader() {
    const label = el("span", { class: "label" }, this.label);
    const undo = el("button", { type: "button", class: "quiet undo", title: "Undo the last change in this view" }, "Undo");
    const clear = el("button", { type: "button", class: "quiet clear", "aria-label": `Clear ${this.label}` }, "Clear");
    label.addEventListener("click", () => this.focus());
    clear.addEventListener("click", () => {
      this.edit("");
      this.focus();
    });
    this.classList.add("pane");
    this.append(el("header", {}, label, undo, clear, this.hasAttribute("copy") ? this.#copyButton() : ""));
  }

  /** Unlike an answer, the text is never out of date. */
  #copyButton() {
    const button = el("button", { type: "button", class: "copy", "aria-label": `Copy: ${this.label}` }, el("span", {}, "Copy"));
    button.addEventListener("click", () => copy(button, this.#text));
    return button;
  }

  get name() {
    return this.getAttribute("name") ?? "";
  }

  get label() {
    return this.getAttribute("label") ?? "";
  }

  get value() {
    return this.#text;
  }

  set value(text) {
    if (text.length <= EDITABLE) this.#area.value = text;
    this.#hold(text);
  }

  /** @param {string} text */
  #hold(text) {
    const long = text.length > EDITABLE;
    this.#text = text;
    this.isExample = false;
    this.#area.readOnly = long;
    if (long) this.#area.value = shorten(text, SHOWN);
    const tooLong = `All ${number(text.length)} characters are used, but that is too many to edit here. Paste or clear to replace them.`;
    this.#note.textContent = `${this.hasRemark ? this.#remark.message : ""} ${long ? tooLong : ""}`.trim();
  }

  /**
   * Says something under the field, whenever it applies to the text.
   * @param {string} message
   * @param {(text: string) => boolean} applies
   */
  remark(message, applies) {
    this.#remark = { message, applies };
    this.#hold(this.#text);
  }

  get hasRemark() {
    return this.#remark.applies(this.#text);
  }

  /**
   * Replaces the text as if the user had.
   * @param {string} text
   */
  edit(text) {
    this.value = text;
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @override */
  focus() {
    this.#area.focus();
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  select(start, end) {
    this.isExample = false;
    this.#area.setSelectionRange(start, end);
  }

  get #isAllSelected() {
    return this.#area.selectionStart === 0 && this.#area.selectionEnd === this.#area.value.length;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#area.readOnly && this.#isAllSelected && ["Backspace", "Delete"].includes(event.key)) this.edit("");
  }

  /** @param {ClipboardEvent} event */
  #copy(event) {
    const { selectionStart, selectionEnd, value, readOnly } = this.#area;
    // A selection that reaches the end of a long text's start goes on to the real end.
    if (this.#isAllSelected || (readOnly && selectionStart < selectionEnd && selectionEnd === value.length)) {
      copyInstead(event, this.#text.slice(selectionStart));
    }
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    // A text area turns every line break into LF, and a long text is given the same treatment.
    let pasted = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r\n?/g, "\n");
    // A line that is copied from a terminal or a spreadsheet brings its end along.
    if (this.hasAttribute("line")) pasted = pasted.replace(/(?<=.)\n$/, "");
    if (pasted === "") return;
    const { value, selectionStart, selectionEnd, readOnly } = this.#area;
    const [before, after] = readOnly ? ["", ""] : [value.slice(0, selectionStart), value.slice(selectionEnd)];
    event.preventDefault();
    this.edit(before + pasted + after);
    if (!this.#area.readOnly) this.select(before.length + pasted.length, before.length + pasted.length);
  }
}

customElements.define("text-field", TextField);
