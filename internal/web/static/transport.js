// The static page's way to the operations: a worker that runs them as WebAssembly.

/** @import { Reply, Transport } from "../page/js/types.js" */

// The Content-Security-Policy lets this one address become a worker.
const address = new URL("worker.js", import.meta.url).href;
const trusted = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("worker", { createScriptURL: () => address });

/** A worker, which takes one request at a time. Those that wait can still be dropped. */
class Engine {
  #worker = new Worker(trusted?.createScriptURL("") ?? address, { type: "module" });
  /** @type {(error: Error) => void} */
  #fail = () => {};
  /** @type {Promise<unknown>} settles when the worker is free */
  #free = this.#nextMessage().then(() => (this.loaded = true));

  loaded = false;
  broken = false;

  constructor() {
    this.#free.catch(() => {}); // the next request reports it
    this.#worker.onerror = () => this.stop();
  }

  /** @returns {Promise<Reply<any>>} */
  #nextMessage() {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) => (data === "failed" ? this.stop() : resolve(data));
    });
  }

  /** @type {Transport["send"]} */
  send(operation, options, signal) {
    const start = () => {
      signal.throwIfAborted();
      if (this.broken) throw new Error("the worker has stopped");
      this.#worker.postMessage({ operation, options });
      return this.#nextMessage();
    };
    return (this.#free = this.#free.then(start, start));
  }

  stop() {
    this.broken = true;
    this.#worker.terminate();
    this.#fail(new Error("the worker has stopped"));
  }
}

let engine = new Engine();

/** @type {Transport} */
export const transport = {
  send: (operation, options, signal) => engine.send(operation, options, signal),
  restart() {
    engine.stop();
    engine = new Engine();
  },
  whyFailed: () =>
    engine.loaded
      ? ["The calculator has stopped.", "It may have run out of memory."]
      : ["The calculator could not be loaded.", "Check the connection, and that this browser allows WebAssembly."],
  whySlow: () =>
    engine.loaded
      ? ["The calculator has not answered yet.", "A long text takes longer."]
      : ["The calculator has not loaded yet.", "The connection is slow, or has stalled."],
  privacy: "What you type stays in this browser. Once loaded, the page needs no network.",
  hasAPI: false,
};
