// Between the operations, which count in bytes of UTF-8, and JavaScript's strings.

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A text that is cut at offsets in bytes. */
export class Bytes {
  #bytes;

  /** @param {string} text */
  constructor(text) {
    this.#bytes = new TextEncoder().encode(text);
    this.length = this.#bytes.length;
  }

  /**
   * Returns the text between two offsets, each moved back to the start of its character.
   * @param {number} start
   * @param {number} end
   */
  slice(start, end = this.length) {
    return decoder.decode(this.#bytes.subarray(this.#align(start), this.#align(end)));
  }

  /** @param {number} offset */
  #align(offset) {
    offset = Math.max(offset, 0);
    while (((this.#bytes[offset] ?? 0) & 0xc0) === 0x80) offset--;
    return offset;
  }
}

/** The sequences of RFC 3629 section 4, a bounded run at a time, or else one byte that is in none. */
const sequences =
  /((?:[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}){1,999})|[\x80-\xff]/g;

/** A byte that is not UTF-8 is held as a lone surrogate, which no real text has. */
export const looseBytes = /[\udc80-\udcff]/gu;

/**
 * Reads bytes as text, and keeps those that are not UTF-8 as loose bytes.
 * @param {string} base64
 */
export const fromBase64 = (base64) =>
  atob(base64).replace(sequences, (/** @type {string} */ bytes, valid) =>
    valid ? decoder.decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0))) : String.fromCharCode(0xdc00 + bytes.charCodeAt(0)),
  );

/**
 * Writes each loose byte as its escape, since a clipboard takes only text.
 * @param {string} text
 */
export const withEscapes = (text) => text.replace(looseBytes, (byte) => `%${(byte.charCodeAt(0) - 0xdc00).toString(16).toUpperCase()}`);
