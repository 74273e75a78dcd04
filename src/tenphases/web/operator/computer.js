/** The operator's calls to the server, and what it last said of itself. */
/** @import {Answers, Computer, Requests} from "../types.js" */
import { call, Refusal } from "../core/api.js";
import { Repeating } from "../core/repeating.js";
import { cache } from "../phone/cache.js";

/** @type {Computer | null} */
let latest = null;
let isOnShow = true;

/** Return the server's state, or null if this browser is not known to be the operator's. */
export function computer() {
  isOnShow = true;
  return latest;
}

export function watchComputer() {
  new Repeating(async () => {
    if (!isOnShow || !cache.getItem("operator")) return;
    isOnShow = false;
    await refreshComputer();
  });
}

export async function refreshComputer() {
  const secret = cache.getItem("operator");
  try {
    latest = await call("describe_computer", {}, secret);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "operator_only")) throw error;
    // The server has been restarted. The tab that it opened may have stored the new secret.
    latest = null;
    if (cache.getItem("operator") === secret) cache.setItem("operator", null);
  }
}

/**
 * Call one of the operator's routes.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]} request
 * @returns {Promise<Answers[Name]>}
 */
export function operate(name, request) {
  return call(name, request, cache.getItem("operator"));
}
