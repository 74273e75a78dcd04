import { Refusal } from "../core/api.js";
import { language, say } from "../core/words.js";

const ANSWER_WITHIN_MS = 8000;
const LONG_ANSWER_WITHIN_MS = 120_000;

/**
 * Send a request, and return the answer's content: JSON, text or a `File`. Throw a `Refusal`.
 * @param {string} method
 * @param {string} url
 * @param {Record<string, any>} body JSON's fields, or a `file`.
 * @param {string | null} [token]
 */
export async function send(method, url, body, token) {
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language, "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const unanswered = { message: say("page.no_answer") };
  const isLong = body.file || url.startsWith("/api/operator/");
  let answer;
  let content;
  try {
    answer = await fetch(url, {
      method,
      headers,
      body: body.file ?? (method === "GET" ? null : JSON.stringify(body)),
      signal: AbortSignal.timeout(isLong ? LONG_ANSWER_WITHIN_MS : ANSWER_WITHIN_MS),
    });
    content = await contentOf(answer);
  } catch {
    throw new Refusal(unanswered, true);
  }
  if (answer.ok) return content;
  throw refusalOf(content?.message ? content : unanswered, answer.status);
}

/**
 * @param {Partial<import("../types.js").Refused>} refused
 * @param {number} status
 */
export function refusalOf(refused, status) {
  return new Refusal(refused, status === 429 || status >= 500);
}

/** @param {Response} answer */
async function contentOf(answer) {
  const type = answer.headers.get("Content-Type") ?? "";
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (name) return new File([await answer.blob()], name, { type });
  return answer.status !== 204 && type.includes("json") ? answer.json() : answer.text();
}
