/** @import { Options, View } from "../types.js" */

import { call } from "../api.js";
import { addOutputs, showStep } from "./steps.js";

/** @type {View} */
export const sanitize = {
  start: addOutputs,

  async update(form, { input = "", part, escape }, signal) {
    /** @type {(name: string, operation: string, options?: Options) => Promise<string>} */
    const step = async (name, operation, options) => showStep(form, name, await call(operation, { input, ...options }, signal), input);
    const [summary] = await Promise.all([
      step("uri", "sanitize"),
      step("percent", "sanitize", { part: "percent" }),
      step("part", "sanitize", { part }),
      step("param", "sanitize", { part: "param", escape }),
      step("data", "encode"),
      step("keyword", "encode", { set: "all" }),
    ]);
    return summary;
  },
};
