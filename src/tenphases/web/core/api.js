/** @import {Answers, Refused, Requests} from "../types.js" */
import { unsent } from "../phone/unsent.js";
import { REPEATABLE } from "../routes.js";
import { backend } from "./backend.js";

/** After so long, the same request is a new wish, such as next Sunday's table. */
const ATTEMPT_MS = 3_600_000;

/** The backend's error, already in the player's language. */
export class Refusal extends Error {
  /**
   * @param {Partial<Refused>} refused
   * @param {boolean} [isPassing] Whether the same request may well succeed in a moment.
   */
  constructor({ code = "", message, details }, isPassing = false) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.details = details;
    this.isPassing = isPassing;
  }
}

/** @param {unknown} error */
export function isPassing(error) {
  return error instanceof Refusal && error.isPassing;
}

/**
 * Call an operation. One that makes something carries the same secret until it is answered, even
 * across a reload, so that a repeat after a lost answer makes nothing twice.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]} request
 * @param {string | null} [token]
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, request, token) {
  if (!REPEATABLE.includes(name) || "attempt" in request) return backend.call(name, request, token);
  const ticket = "ticket" in request && `${request.ticket}`;
  const id = ticket || JSON.stringify([name, request, token]);
  const attempt = secretOf(id, ticket ? undefined : Date.now() + ATTEMPT_MS);
  try {
    const answer = await backend.call(name, { ...request, attempt }, token);
    unsent.set("attempt", id, null);
    return answer;
  } catch (error) {
    if (!isPassing(error)) unsent.set("attempt", id, null);
    throw error;
  }
}

/**
 * Return the secret of an unanswered request, or make and keep a new one.
 * @param {string} id
 * @param {number} [until] A ticket's has no end, since the ticket can be spent only once.
 */
export function secretOf(id, until) {
  for (const each of unsent.ids("attempt")) {
    const isStale = (unsent.get("attempt", each)?.until ?? Infinity) < Date.now();
    if (isStale) unsent.set("attempt", each, null);
  }
  const { secret = crypto.getRandomValues(new Uint32Array(8)).join() } =
    unsent.get("attempt", id) ?? {};
  unsent.set("attempt", id, { secret, until });
  return secret;
}

/**
 * Pauses grow from 0.5 to 5 s, with jitter so that a table's phones don't all knock at once.
 * @param {number} failures
 */
export function retryPause(failures) {
  return 500 + Math.random() * Math.min(4500, 250 * 2 ** failures);
}

export function about() {
  return call("describe_server", {});
}
