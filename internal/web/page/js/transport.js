// The way to the operations under "percent serve". The static page has a file of its own in this one's place.

/** @import { Transport } from "./types.js" */

/** A view sends one input to several operations. From this length on, it is serialized only once. */
const LONG = 50_000;
let lastLong = { input: "", json: new Blob() };

/** @param {import("./types.js").Options} options */
function serialize({ input, ...others }) {
  if (typeof input !== "string" || input.length < LONG) return JSON.stringify({ input, ...others });
  if (lastLong.input !== input) lastLong = { input, json: new Blob([JSON.stringify(input)]) };
  const members = Object.entries(others).map(([name, value]) => `,${JSON.stringify(name)}:${JSON.stringify(value)}`);
  return new Blob(['{"input":', lastLong.json, ...members, "}"]);
}

/** @type {Transport} */
export const transport = {
  async send(operation, options, signal) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/v1/${operation}?envelope=true`, { method: "POST", headers, body: serialize(options), signal });
    const reply = await response.json();
    return response.ok ? reply : { problem: { detail: reply.detail ?? `the server answered with status ${response.status}` } };
  },
  whyFailed: () => ["The server does not answer.", "Start it again with “percent serve”."],
  whySlow: () => ["The server has not answered yet.", "It may be busy, or hung."],
  privacy: "What you type goes only to your own “percent serve”, which stores and logs none of it.",
  hasAPI: true,
};
