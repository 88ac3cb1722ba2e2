// Explain's picture of the input, coloured by part.

/** @import { Bytes } from "../bytes.js" */
/** @import { Finding, Piece, Span } from "../types.js" */

import { el, number, part } from "../dom.js";
import { plain, SHOWN } from "../text.js";

/** @type {Record<string, string>} the part whose colour each kind of piece takes */
export const colours = {
  scheme: "scheme",
  user: "userinfo",
  password: "userinfo",
  host: "host",
  port: "host",
  path: "path",
  segment: "path",
  type: "path",
  data: "query",
  query: "query",
  param: "query",
  flag: "query",
  field: "query",
  item: "query",
  fragment: "fragment",
};

/** It shows a window of a long input, and moves the window to whatever is lit. */
export class Anatomy {
  #text;
  #bytes;
  #tree;
  #findings;
  #from = 0;

  /**
   * @param {HTMLElement} pane
   * @param {Bytes} bytes the input, with passwords masked
   * @param {Piece} tree
   * @param {Finding[]} findings
   */
  constructor(pane, bytes, tree, findings) {
    this.#text = part(pane, ".text");
    this.#bytes = bytes;
    this.#tree = tree;
    this.#findings = findings;
    this.#draw(0);
    const used = new Set(tree.children?.filter(({ kind, start, end }) => start < end && colours[kind]).map(({ kind }) => colours[kind] ?? ""));
    part(pane, ".legend").replaceChildren(...[...used].map((name) => el("li", { "data-colour": name }, name)));
  }

  /** @param {number} from */
  #draw(from) {
    const to = Math.min(this.#bytes.length, from + SHOWN);
    /** @type {(span: Span) => boolean} */
    const shows = ({ start, end }) => start < to && end >= from;
    const parts = (this.#tree.children ?? []).filter(shows).map((piece) => ({ ...piece, children: piece.children?.filter(shows) }));
    const findings = this.#findings.filter(shows);

    // Cut wherever something starts or ends, so that any span is a run of whole slices.
    const cuts = new Set([from, to]);
    /** @type {(piece: Span & { children?: Piece[] }) => void} */
    const cut = ({ start, end, children = [] }) => {
      cuts.add(Math.max(start, from)).add(Math.min(end, to));
      children.filter(shows).forEach(cut);
    };
    [...parts, ...findings].forEach(cut);

    const offsets = [...cuts].sort((a, b) => a - b);
    const slices = offsets.slice(0, -1).map((start, i) => {
      /** @type {(span: Span) => boolean} */
      const holds = (span) => span.start <= start && start < span.end;
      const slice = el("span", { "data-start": String(start) }, ...plain(this.#bytes.slice(start, offsets[i + 1])));
      const whole = parts.find(holds);
      const isDelimiter = !whole || (whole.text === undefined && !whole.children?.some(holds));
      const colour = isDelimiter ? "" : colours[whole.kind];
      const severity = ["error", "warning", "info"].find((s) => findings.some((f) => f.severity === s && holds(f)));
      if (colour) slice.dataset.colour = colour;
      if (severity) slice.dataset.severity = severity;
      return slice;
    });
    /** @type {(length: number, where: string) => Node | string} */
    const rest = (length, where) => (length > 0 ? el("span", { class: "aside" }, `${number(length)} more bytes come ${where} this.`) : "");
    this.#text.replaceChildren(rest(from, "before"), ...slices, rest(this.#bytes.length - to, "after"));
    this.#from = from;
  }

  /**
   * Makes pointing at element, or giving it the focus, light up a span.
   * @param {HTMLElement} element
   * @param {Span} span
   */
  lights(element, span) {
    for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, () => this.#light(span, true));
    for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => this.#light(span, false));
    return element;
  }

  /**
   * @param {Span} span
   * @param {boolean} on
   */
  #light({ start, end }, on) {
    if (on && (start < this.#from || start >= this.#from + SHOWN)) this.#draw(Math.max(start - SHOWN / 4, 0));
    for (const slice of this.#text.querySelectorAll("[data-start]")) {
      const offset = Number(slice.getAttribute("data-start"));
      slice.classList.toggle("lit", on && start <= offset && offset < Math.max(end, start + 1));
    }
    const first = this.#text.querySelector(".lit");
    if (first instanceof HTMLElement) this.#text.scrollTop = first.offsetTop - this.#text.clientHeight / 3;
  }
}
