// The shapes of the API's answers, as /openapi.json describes them, of a view and of a transport.

/**
 * @typedef {object} View
 * @property {(form: HTMLFormElement) => void} [start] runs once, before the first update
 * @property {(form: HTMLFormElement, values: Values, signal: AbortSignal) => Promise<string>} update
 *   draws the answer to the controls' values, and returns a summary for a screen reader
 */

/**
 * @typedef {object} Transport
 * @property {(operation: string, options: Options, signal: AbortSignal) => Promise<Reply<any>>} send
 * @property {() => void} [restart]
 * @property {() => [cause: string, advice: string]} whyFailed
 * @property {() => [cause: string, advice: string]} whySlow
 * @property {string} privacy says where the input goes
 * @property {boolean} hasAPI
 */

/** @typedef {Record<string, string>} Values what a view's controls hold, by name */
/** @typedef {Record<string, string | boolean | undefined>} Options */
/** @typedef {{ detail: string, offset?: number, options?: string[] }} Problem */

/**
 * @template T
 * @typedef {{ command?: string } & ({ result: T, problem?: undefined } | { result?: undefined, problem: Problem })} Reply
 */

/** @typedef {{ output?: string, output_base64?: string, warning?: string }} Output */
/** @typedef {{ bytes: number, characters: number }} Size */

/**
 * @typedef {object} Character
 * @property {string} char
 * @property {string} [code_point]
 * @property {string} [name]
 * @property {string} utf8
 * @property {string} encoded
 * @property {boolean} kept
 * @property {string} class
 */

/** @typedef {{ input_size: Size, output_size: Size, growth: number, characters: Character[], omitted: number }} Characters */
/** @typedef {{ name: string, source: string, reversible: boolean, output?: string, bytes: number, growth: number }} SetRow */

/** @typedef {{ start: number, end: number }} Span bytes of the input */
/** @typedef {Span & { kind: string, name?: string, text?: string, exact_base64?: string, children?: Piece[] }} Piece */

/**
 * @typedef {object} Finding
 * @property {number} start
 * @property {number} end
 * @property {string} code
 * @property {"error" | "warning" | "info"} severity
 * @property {string} message
 * @property {string} [fix]
 * @property {boolean} [fix_masked]
 * @property {boolean} [certain]
 * @property {{ charset: string, text: string, fix: string }[]} [candidates]
 */

/**
 * @typedef {object} Report
 * @property {string} [input]
 * @property {boolean} masked
 * @property {string} [fixed]
 * @property {boolean} [fixed_masked]
 * @property {string} [redacted]
 * @property {Piece} tree
 * @property {{ url?: string, error?: string }} [browser]
 * @property {{ host?: string, target?: string, path?: string, params?: { key: string, value: string }[] }} [server]
 * @property {{ input: Size, decoded: Size, sent?: Size, escapes: number }} sizes
 * @property {Finding[]} findings
 * @property {string[]} [notes]
 */

export {};
