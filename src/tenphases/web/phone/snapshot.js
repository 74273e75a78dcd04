/**
 * A whole phone as plain data: its tokens and what is the person's own. This is a stored format,
 * which docs/programming/formats.md describes.
 *
 * @typedef {object} Snapshot
 * @property {import("./tokens.js").KeptToken[]} tokens
 * @property {Record<string, import("./own.js").OwnItem>} own
 */
import { own } from "./own.js";
import { tokens } from "./tokens.js";

/** @returns {Snapshot} */
export function takeSnapshot() {
  return { tokens: tokens.all(), own: own.all() };
}

/**
 * Add another phone's tokens to this one's, and take those of its own items that were written
 * later. Anything malformed is left out.
 * @param {any} snapshot
 */
export function mergeSnapshot(snapshot) {
  for (const kept of Array.isArray(snapshot?.tokens) ? snapshot.tokens : []) {
    const { room, token, at } = kept ?? {};
    const isWhole = typeof room === "string" && typeof token === "string" && Number.isFinite(at);
    if (isWhole) tokens.add(room, token, at);
  }
  for (const [key, item] of Object.entries(snapshot?.own ?? {})) own.merge(key, item);
}

/**
 * Call `listener` after each change to what a snapshot holds, in this tab or another.
 * @param {() => void} listener
 */
export function onSnapshotChange(listener) {
  tokens.listen(listener);
  own.listen(listener);
}
