// Small helpers over the DOM. Strings only ever become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Returns the element that the page's markup promises.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`no ${type.name} matches ${selector}`);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const part = (root, selector) => find(root, selector, HTMLElement);

/**
 * @param {string} text
 * @param {string} tone
 */
export const badge = (text, tone) => el("span", { class: "badge", "data-tone": tone }, text);

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

let announcement = 0;

/**
 * Tells a screen reader, once typing has paused.
 * @param {string} message
 */
export function announce(message, delay = 700) {
  clearTimeout(announcement);
  announcement = setTimeout(() => (part(document, "#status").textContent = message), delay);
}

/**
 * Shows the outcome of a button's action on the button for a moment.
 * @param {HTMLElement} button
 * @param {string} message
 */
export function flash(button, message) {
  const label = part(button, "span");
  label.dataset.resting ??= label.textContent;
  label.textContent = message;
  announce(message, 0);
  setTimeout(() => (label.textContent = label.dataset.resting ?? ""), 1600);
}

/**
 * Returns a button that acts on the answer on show. It does nothing while that is out of
 * date, or on the second click of a double click, which may land on the next answer's button.
 * @param {Record<string, string>} attributes
 * @param {() => void} act
 * @param {(Node | string)[]} face
 */
export function action(attributes, act, ...face) {
  const button = el("button", { type: "button", ...attributes }, ...face);
  button.addEventListener("click", (event) => event.detail <= 1 && !button.closest(".stale") && act());
  return button;
}

/**
 * Fills list with the first of items, and a button that adds more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {number} step how many are drawn at a time
 * @param {(item: T) => HTMLElement} draw
 */
export function fillList(list, items, step, draw) {
  /** @type {(from: number) => HTMLElement[]} */
  const some = (from) => {
    const drawn = items.slice(from, from + step).map((item) => draw(item));
    const left = items.length - from - drawn.length;
    if (left === 0) return drawn;
    const button = el("button", { type: "button", class: "quiet" }, left > step ? `Show ${step} more of ${number(left)}` : `Show ${left} more`);
    const more = list.matches("tbody") ? el("tr", { class: "more" }, el("td", { colspan: "5" }, button)) : el("li", { class: "more" }, button);
    button.addEventListener("click", () => {
      const added = some(from + step);
      more.replaceWith(...added);
      added[0]?.setAttribute("tabindex", "-1");
      added[0]?.focus();
    });
    return [...drawn, more];
  };
  list.replaceChildren(...some(0));
  return list;
}
