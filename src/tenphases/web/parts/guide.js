/** A cache of the backend's answers about rule sets and typed phase lists, for views to read. */
/** @import {Answers, CheckedRules, Requests} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { redraw } from "../core/redraw.js";

const MOST_KEPT = 50;
const RETRY_MS = 3000;

/**
 * @template Answer
 * @typedef {{answer?: Answer, objection?: string}} Asked The backend's answer, or the message of
 *   its refusal. Both are missing until it replies.
 */

/** @type {Map<string, Asked<any>>} */
const kept = new Map();

/**
 * Return the backend's description of a rule set (its rulebook, and its changes from the preset),
 * or the reason why the backend refuses it. Both are undefined until it replies.
 * @param {object} rules
 * @returns {{checked?: CheckedRules, objection?: string}}
 */
export function guideTo(rules) {
  const { answer, objection } = answerTo("check_rules", { rules });
  return { checked: answer, objection };
}

/**
 * Return the cached result of a request, which is empty at first. The first call sends the request,
 * and the screen is redrawn when the answer comes.
 * @template {"check_rules" | "read_list"} Name
 * @param {Name} name
 * @param {Requests[Name]} request
 * @returns {Asked<Answers[Name]>}
 */
export function answerTo(name, request) {
  const key = `${document.documentElement.lang} ${JSON.stringify(request)}`;
  const asked = kept.get(key) ?? {};
  if (!kept.delete(key)) fill(asked, key, call(name, request));
  kept.set(key, asked);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return asked;
}

/**
 * @param {Asked<unknown>} asked
 * @param {string} key
 * @param {Promise<unknown>} answer
 */
async function fill(asked, key, answer) {
  try {
    asked.answer = await answer;
  } catch (error) {
    if (error instanceof Refusal && !isPassing(error)) asked.objection = error.message;
    else {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      kept.delete(key);
    }
  }
  redraw();
}
