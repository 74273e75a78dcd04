import { Refusal } from "../core/api.js";
import { language, say } from "../core/words.js";

const ANSWER_WITHIN_MS = 8000;
const LONG_ANSWER_WITHIN_MS = 120_000;

/**
 * The answer's content, or a `Refusal`.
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
  let answer;
  let content;
  try {
    answer = await fetch(url, {
      method,
      headers,
      body: body.file ?? (method === "GET" ? null : JSON.stringify(body)),
      signal: AbortSignal.timeout(body.file ? LONG_ANSWER_WITHIN_MS : ANSWER_WITHIN_MS),
    });
    const isJson = answer.status !== 204 && answer.headers.get("Content-Type")?.includes("json");
    content = await (isJson ? answer.json() : answer.text());
  } catch {
    throw new Refusal(unanswered, true);
  }
  if (answer.ok) return content;
  throw new Refusal(
    content?.message ? content : unanswered,
    answer.status === 429 || answer.status >= 500,
  );
}
