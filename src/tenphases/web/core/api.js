/** @import {About} from "../types.js" */
import { language, say } from "./words.js";

const ANSWER_WITHIN_MS = 8000;
const LONG_ANSWER_WITHIN_MS = 120_000;

/** The server's error, already in the player's language. Status 0 means that no answer came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, message?: string, details?: any}} [body]
   */
  constructor(status, { code = "", message = say("page.no_answer"), details } = {}) {
    super(message);
    this.name = "Refusal";
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

/**
 * Whether the same request may well succeed in a moment.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof Refusal && (!error.status || error.status === 429 || error.status >= 500);
}

/**
 * @param {string} method
 * @param {string} path What follows `/api/`.
 * @param {{token?: string | null, body?: unknown}} [request] A Blob is sent as it is.
 * @returns {Promise<any>}
 */
export async function call(method, path, { token, body } = {}) {
  const isFile = body instanceof Blob;
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language, "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  let answer;
  let content;
  try {
    answer = await fetch(`/api/${path}`, {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(isFile ? LONG_ANSWER_WITHIN_MS : ANSWER_WITHIN_MS),
    });
    const isJson = answer.status !== 204 && answer.headers.get("Content-Type")?.includes("json");
    content = await (isJson ? answer.json() : answer.text());
  } catch {
    throw new Refusal(0);
  }
  if (!answer.ok) throw new Refusal(answer.status, content?.message ? content : {});
  return content;
}

/**
 * Pauses grow from 0.5 to 5 s, with jitter so that a table's phones don't all knock at once.
 * @param {number} failures
 */
export function retryPause(failures) {
  return 500 + Math.random() * Math.min(4500, 250 * 2 ** failures);
}

/** @returns {Promise<About>} */
export function about() {
  return call("GET", "about");
}
