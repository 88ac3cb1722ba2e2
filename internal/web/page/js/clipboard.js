import { el, flash } from "./dom.js";

/**
 * Copies text, and says on the button how that went.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
    flash(button, "Copied");
  } catch {
    flash(button, copyByCommand(text) ? "Copied" : "Not allowed to copy");
  }
}

/**
 * A page that is served over plain HTTP from another machine has no navigator.clipboard.
 * @param {string} text
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.stopPropagation();
    copyInstead(event, text);
  };
  addEventListener("copy", supply, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", supply, true);
  return copied;
}

/**
 * Makes a copy or cut event give text in place of the selection.
 * @param {ClipboardEvent} event
 * @param {string} text
 */
export function copyInstead(event, text) {
  event.preventDefault();
  event.clipboardData?.setData("text/plain", text);
}

/**
 * @param {string} what names the text for a screen reader
 * @param {() => string} text
 */
export function copyButton(what, text, face = "Copy") {
  const button = el("button", { type: "button", class: "copy", "aria-label": `${face}: ${what}` }, el("span", {}, face));
  button.addEventListener("click", () => (button.closest(".stale") ? flash(button, "Out of date") : copy(button, text())));
  return button;
}
