/** What the backend says of a rule set: its sentences, what differs from the preset, or an objection. */
/** @import {CheckedRules} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { redraw } from "../core/redraw.js";

const MOST_KEPT = 50;
const RETRY_MS = 3000;

/** @typedef {{checked?: CheckedRules, objection?: string}} Guide Empty until the backend answers. */

/** @type {Map<string, Guide>} */
const guides = new Map();

/**
 * It asks the backend the first time, and the screen is drawn again with the answer.
 * @param {object} rules
 * @returns {Guide}
 */
export function guideTo(rules) {
  const key = `${document.documentElement.lang} ${JSON.stringify(rules)}`;
  const guide = guides.get(key) ?? {};
  if (!guides.delete(key)) fill(guide, key, rules);
  guides.set(key, guide);
  if (guides.size > MOST_KEPT) guides.delete([...guides.keys()][0]);
  return guide;
}

/**
 * @param {Guide} guide
 * @param {string} key
 * @param {object} rules
 */
async function fill(guide, key, rules) {
  try {
    guide.checked = await call("check_rules", { rules });
  } catch (error) {
    if (error instanceof Refusal && !isPassing(error)) guide.objection = error.message;
    else {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      guides.delete(key);
    }
  }
  redraw();
}
