/** @import {Answers, Refused, Requests} from "../types.js" */
import { unsent } from "../phone/unsent.js";
import { REPEATABLE } from "../routes.js";
import { backend } from "./backend.js";

/**
 * How long an unanswered request's secret is reused. After that, an identical request counts as a
 * new one, such as for next Sunday's table.
 */
const ATTEMPT_MS = 3_600_000;

/** An error with which the backend refuses a request. Its message is in the player's language. */
export class Refusal extends Error {
  /**
   * @param {Partial<Refused>} refused
   * @param {boolean} [isPassing] Whether the error is temporary, so that a retry may succeed.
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
 * Call a backend operation and return its answer. A request that creates something is sent with an
 * idempotency key, `attempt`. The key is reused until the request is answered, even across a
 * reload, so a retry after a lost answer creates nothing twice.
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
 * Return the idempotency key stored for an unanswered request, or make and store a new one.
 * @param {string} id Identifies the request.
 * @param {number} [until] When the key expires, in epoch milliseconds. Omit it for a request that
 *   redeems a ticket, since a ticket can be used only once.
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
 * Return the milliseconds to wait before a retry. The pause grows with the failures from 0.5 to 5
 * s, with jitter so that the phones at a table don't all retry at once.
 * @param {number} failures
 */
export function retryPause(failures) {
  return 500 + Math.random() * Math.min(4500, 250 * 2 ** failures);
}

export function about() {
  return call("describe_server", {});
}
