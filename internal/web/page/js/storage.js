// The browser's storage, which may be full or turned off.

/** @typedef {"sessionStorage" | "localStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function load(area, key) {
  try {
    return JSON.parse(window[area].getItem(`percent.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} whether it was stored
 */
export function save(area, key, value) {
  try {
    window[area].setItem(`percent.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
