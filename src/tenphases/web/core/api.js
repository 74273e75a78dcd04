/** @import {Answers, Refused, Requests} from "../types.js" */
import { backend } from "./backend.js";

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
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]} request
 * @param {string | null} [token]
 * @returns {Promise<Answers[Name]>}
 */
export function call(name, request, token) {
  return backend.call(name, request, token);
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
