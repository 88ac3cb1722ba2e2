import { el, flash } from "./dom.js";

/**
 * Copies text, says on the button how that went, and returns whether it worked.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyByCommand(text);
  }
  flash(button, copied ? "Copied" : "Not allowed to copy");
  return copied;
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
