// The page's only way to the operations.

/** @import { Options, Reply } from "./types.js" */

import { transport } from "./transport.js";

/** The operations could not be reached. */
export class Unreachable extends Error {}

/**
 * Runs an operation. Once signal is aborted the promise rejects, so that a slow
 * reply never replaces a newer one.
 * @template T
 * @param {string} operation such as "token/normalize"
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<Reply<T>>}
 */
export async function call(operation, { input, ...others }, signal) {
  // Options at their default are left out, which keeps command lines short.
  const given = Object.fromEntries(Object.entries(others).filter(([, value]) => value));
  try {
    return await transport.send(operation, { input, ...given }, signal);
  } catch (cause) {
    throw new Unreachable("no answer", { cause });
  } finally {
    signal.throwIfAborted();
  }
}

/**
 * Runs a transform, and returns its output if that is text.
 * @param {string} operation
 * @param {Options} options
 * @param {AbortSignal} signal
 */
export async function transform(operation, options, signal) {
  /** @type {Reply<import("./types.js").Output>} */
  const { result } = await call(operation, options, signal);
  return result?.output;
}

/** Longer input waits for a pause in typing. */
const INSTANT = 2000;

/**
 * @param {Record<string, string>} values
 * @param {AbortSignal} signal
 */
export async function pauseIfLong(values, signal) {
  if (Object.values(values).some((value) => value.length > INSTANT)) await new Promise((resolve) => setTimeout(resolve, 80));
  signal.throwIfAborted();
}
