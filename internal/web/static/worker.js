// Runs cmd/percent-wasm. It says "ready", and then answers each request with its reply, or says "failed".

/**
 * @typedef {object} Globals what Go's own wasm_exec.js and then the module define
 * @property {new () => { importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void> }} Go
 * @property {(operation: string, request: string) => string} percentCall
 */
const globals = /** @type {Globals} */ (/** @type {unknown} */ (globalThis));

const fail = () => postMessage("failed");

async function start() {
  const [{ body }] = await Promise.all([fetch("../percent.wasm"), import(new URL("wasm_exec.js", import.meta.url).href)]);
  const go = new globals.Go();
  // Not every host knows the media type, and compiling while loading needs it.
  const module = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(module, go.importObject);
  go.run(instance).finally(fail);
  postMessage("ready");
}

addEventListener("message", ({ data: { operation, options } }) => {
  postMessage(JSON.parse(globals.percentCall(operation, JSON.stringify(options))));
});

start().catch(fail);
