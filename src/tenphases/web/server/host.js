/** A server as the page's host: HTTP for calls, and a WebSocket for each link. */
/** @import {Host, Operation} from "../core/host.js" */
import { Refusal } from "../core/api.js";
import { saveFile } from "../core/download.js";
import { language, say } from "../core/words.js";
import { ROUTES } from "../routes.js";
import { SocketLink } from "./link.js";

const ANSWER_WITHIN_MS = 8000;
const LONG_ANSWER_WITHIN_MS = 120_000;

/** @type {Host} */
export const serverHost = {
  reachesOtherDevices: true,
  call,
  follow: (kind, code, listener) => new SocketLink(`${kind}s/${code}`, listener),
  download: (name, request) => saveFile(routed(name, request).url),
  ready: async () => {},
  addressOf: (path) => path,
  currentPath: () => location.pathname + location.search,
};

/**
 * What the address does not take of a request is its body.
 * @param {Operation} name
 * @param {Record<string, any>} request
 */
function routed(name, request) {
  const [method, pattern] = ROUTES[name];
  const body = { ...request };
  const url = pattern.replace(/\{(\w+)\}/g, (_, field) => {
    delete body[field];
    return encodeURIComponent(request[field]);
  });
  return { method, url, body };
}

/** @type {Host["call"]} */
async function call(name, request, token) {
  const { method, url, body } = routed(name, request);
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
