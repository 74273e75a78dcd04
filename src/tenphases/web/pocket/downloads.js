/** Fetching Python's files with a count of the bytes, and keeping them so that it is done once. */
import { CACHE } from "./site.js";

const SILENCE_MS = 30_000;

export class DownloadFailed extends Error {}

/** Null where the browser has none for us, as on plain HTTP. */
export async function openCache() {
  try {
    return await caches.open(CACHE);
  } catch {
    return null;
  }
}

/**
 * @param {URL} url
 * @param {{size: number, hash: string}} expected Or a file host's error page could be kept instead.
 * @param {(bytes: number) => void} count
 */
export async function download(url, expected, count) {
  const cache = await openCache();
  const kept = await cache?.match(url);
  if (kept) return kept.blob();
  // A wrong copy in the browser's own cache would outlast every reload of the page.
  for (const mode of /** @type {const} */ (["default", "reload"])) {
    const file = await fetched(url, mode, count).catch(() => null);
    if (!file) break;
    if (file.size === expected.size && (!cache || (await hashOf(file)) === expected.hash)) {
      await cache?.put(url, new Response(file)).catch(() => {});
      return file;
    }
    count(-file.size);
  }
  throw new DownloadFailed(url.href);
}

/**
 * @param {URL} url
 * @returns {Promise<any>}
 */
export async function downloadJson(url) {
  try {
    const answer = await fetch(url, { cache: "reload", signal: AbortSignal.timeout(SILENCE_MS) });
    return await answer.json();
  } catch {
    throw new DownloadFailed(url.href);
  }
}

/** @param {Blob} file */
async function hashOf(file) {
  const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

/**
 * @param {URL} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} count
 */
async function fetched(url, cache, count) {
  const stop = new AbortController();
  const giveUpSoon = () => setTimeout(() => stop.abort(), SILENCE_MS);
  let patience = giveUpSoon();
  try {
    const answer = await fetch(url, { cache, signal: stop.signal });
    if (!answer.ok || !answer.body) return null;
    const reader = answer.body.getReader();
    const parts = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(patience);
      patience = giveUpSoon();
      parts.push(part.value);
      count(part.value.length);
    }
    return new Blob(parts, { type: answer.headers.get("Content-Type") ?? "" });
  } finally {
    clearTimeout(patience);
  }
}
