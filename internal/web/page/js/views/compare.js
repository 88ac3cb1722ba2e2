/** @import { Verdict } from "../elements/output.js" */
/** @import { Output, Reply, View } from "../types.js" */

import { call } from "../api.js";
import { part } from "../dom.js";
import { blank, showOutput, showVerdict } from "../elements/output.js";
import { Query } from "../query.js";
import { warnOfMissingScheme } from "./scheme.js";

/** @typedef {{ equal: boolean, part?: string }} Equivalence */

/** @type {View} */
export const compare = {
  async update(form, { input = "", other = "", any_plus }, signal) {
    const hasBoth = input.trim() !== "" && other.trim() !== "";
    /** @type {(any_plus: boolean) => Promise<Reply<Equivalence>>} */
    const equal = async (any_plus) => (hasBoth ? call("equal", { input, other, any_plus }, signal) : { result: { equal: false } });
    /** @type {[Reply<Equivalence>, Reply<Output>, Reply<Output>, HTMLElement[]]} */
    const [reply, first, second, warnings] = await Promise.all([
      equal(Boolean(any_plus)),
      call("normalize", { input }, signal),
      call("normalize", { input: other }, signal),
      warnOfMissingScheme(form, { input, other }, signal),
    ]);
    const certain = !any_plus || !reply.result?.equal || (await equal(false)).result?.equal;

    const differ = hasBoth && reply.result && !(reply.result.equal && certain);
    const [a, b] = differ ? parting(first.result?.output ?? "", second.result?.output ?? "", Boolean(any_plus && certain)) : [];
    showOutput(part(form, '[data-of="input"]'), input ? first : blank, input, { limit: 400, mark: a });
    showOutput(part(form, '[data-of="other"]'), other ? second : blank, other, { limit: 400, mark: b });
    part(form, "#normal-forms").hidden = input === "" && other === "";
    part(form, ".faults").replaceChildren(...warnings);

    /** @type {(result: Equivalence) => Verdict} */
    const judge = ({ equal, part }) => {
      if (!hasBoth) return ["none", "Nothing to compare yet", "Give two URLs."];
      if (part === "query" && sortedPairs(first) === sortedPairs(second)) return ["no", "Different", "The queries have the same parameters in another order, which some servers heed."];
      if (!equal) return ["no", "Different", `The first part that differs is the ${part}. The place is marked below.`];
      if (!certain) return ["warning", "May be the same", "That depends on whether the server reads a + as a plus or as a space."];
      return ["yes", "Equivalent", "They name the same resource."];
    };
    // The second URL's own problem has its place, which that of the comparison lacks.
    if (hasBoth && second.problem) return showVerdict(form, { problem: second.problem }, other, judge);
    return showVerdict(form, reply, input, judge);
  },
};

/** @param {Reply<Output>} normalized */
const sortedPairs = ({ result }) => new Query(result?.output ?? "").query.split("&").sort().join("&");

/**
 * Returns the first character or escape in which two normalized URLs differ, as a span of each.
 * @param {string} a
 * @param {string} b
 * @param {boolean} anyPlus whether a + in the query matches %20 and %2B
 * @returns {[number, number][]}
 */
function parting(a, b, anyPlus) {
  /** @type {(text: string, i: number) => string} */
  const unit = (text, i) => text.slice(i, text[i] === "%" ? i + 3 : i + 1);
  const query = a.indexOf("?");
  for (let [i, j] = [0, 0]; ; ) {
    const [x, y] = [unit(a, i), unit(b, j)];
    const alike = x === y || (anyPlus && query >= 0 && i > query && /^(\+%2[0B]|%2[0B]\+)$/.test(x + y));
    if (!alike || x === "") return [[i, i + x.length], [j, j + y.length]];
    [i, j] = [i + x.length, j + y.length];
  }
}
