// Edits a query and keeps every byte that the edit does not touch. It asks no
// operation, so that a key pressed in the table is in the URL at once.

/** @typedef {{ key: string, value?: string, isNew?: boolean }} Pair as written; a key with no "=" has no value */

/** A URL or a bare query, cut around its pairs. */
export class Query {
  /** @type {Pair[]} */
  pairs;

  /** @param {string} text */
  constructor(text) {
    const body = text.trimEnd();
    const mark = body.indexOf("?");
    const hash = body.indexOf("#");
    /** A form body has its first "=" before anything that marks a URL. */
    const isBare = /^[^/?#:]*=/.test(body);
    /** Some applications keep their parameters after the "#". */
    this.inFragment = !isBare && hash >= 0 && mark > hash;

    const end = hash < 0 || isBare || this.inFragment ? body.length : hash;
    const start = isBare ? body.length - body.trimStart().length : mark < 0 ? end : mark + 1;
    this.before = text.slice(0, isBare || mark < 0 ? start : mark);
    this.mark = isBare || body === "" ? "" : "?";
    this.query = text.slice(start, end);
    this.after = text.slice(end);
    this.pairs = splitPairs(this.query);
  }

  /** Returns the text with the pairs as they are now. The "?" goes with the last of them. */
  toString() {
    const query = this.pairs.filter(({ key, value, isNew }) => !isNew || key || value).map(joinPair).join("&");
    return this.before + (query && this.mark + query) + this.after;
  }

  /**
   * Takes the pairs of another query. Each key keeps its places and its spelling, a
   * value that was here already keeps its own, and new keys go last.
   * @param {string} query
   * @param {boolean} nested whether "a", "a[]" and "a[0]" name one list
   */
  replacePairs(query, nested) {
    /** @type {(pair: Pair) => string} */
    const name = ({ key }) => (nested ? readable(key).replace(/\[\d*\]$/, "") : readable(key));
    const spellings = new Map(this.pairs.map(({ value }) => [readable(value ?? ""), value ?? ""]));
    const incoming = splitPairs(query);
    const waiting = Map.groupBy(incoming.toReversed(), name);
    const placed = new Set();

    const kept = this.pairs.flatMap((old) => {
      const next = joinPair(old) === "" ? old : waiting.get(name(old))?.pop();
      if (!next) return [];
      placed.add(next);
      const text = readable(next.value ?? "");
      return text === readable(old.value ?? "") ? old : { key: old.key, value: spellings.get(text) ?? next.value };
    });
    this.pairs = [...kept, ...incoming.filter((pair) => !placed.has(pair))];
    return this;
  }
}

/** @param {Pair} pair */
export const joinPair = ({ key, value }) => (value === undefined ? key : `${key}=${value}`);

/**
 * @param {string} query
 * @returns {Pair[]}
 */
function splitPairs(query) {
  return (query ? query.split("&") : []).map((pair) => {
    const equals = pair.indexOf("=");
    return equals < 0 ? { key: pair } : { key: pair.slice(0, equals), value: pair.slice(equals + 1) };
  });
}

/** A line break, the escapes of one character, a lone escape, or one raw character. */
const unit = /(?:%0D|\r)(?:%0A|\n)?|%[CD][0-9A-F]%[89AB][0-9A-F]|%E[0-9A-F](?:%[89AB][0-9A-F]){2}|%F[0-7](?:%[89AB][0-9A-F]){3}|%[0-9A-F]{2}|./gisu;

/**
 * Returns what a text field shows for one unit. What is not UTF-8 shows as it is written.
 * @param {string} written
 */
function readUnit(written) {
  if (written === "+") return " ";
  if (/^(%0D|\r)/i.test(written)) return "\n";
  try {
    return written.length < 3 ? written : decodeURIComponent(written);
  } catch {
    return written;
  }
}

/**
 * Decodes a key or a value once, as a server does.
 * @param {string} written
 */
export const readable = (written) => (/[%+\r]/.test(written) ? written.replace(unit, readUnit) : written);

/**
 * Returns a spelling of text in which only what differs from written is new.
 * @param {string} written
 * @param {string} text
 */
export function respell(written, text) {
  const units = written.match(unit) ?? [];
  let [first, last, middle] = [0, units.length, text];
  for (let shown; first < last && middle.startsWith((shown = readUnit(units[first] ?? ""))); first++) middle = middle.slice(shown.length);
  for (let shown; first < last && middle.endsWith((shown = readUnit(units[last - 1] ?? ""))); last--) middle = middle.slice(0, -shown.length);

  const kept = [...units.slice(0, first), encodeURIComponent(middle), ...units.slice(last)];
  // A stray % must not make an escape of what now follows it.
  return readable(kept.join("")) === text ? kept.join("") : kept.map((each) => (each === "%" ? "%25" : each)).join("");
}
