import { part } from "./dom.js";
import { load, save } from "./storage.js";

/** Follows the system's light or dark, unless the user has chosen the other. */
export function wireTheme() {
  const button = part(document, "#theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {boolean | null} */
  let chosen = load("localStorage", "dark");
  const apply = () => {
    const dark = chosen ?? system.matches;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.ariaPressed = String(dark);
  };
  button.addEventListener("click", () => {
    const dark = button.ariaPressed !== "true";
    chosen = dark === system.matches ? null : dark;
    save("localStorage", "dark", chosen);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
