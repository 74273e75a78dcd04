/**
 * The server keeps a copy of this phone, which a cookie opens, because Safari clears a site's
 * storage after a week without a visit. This module brings the copy back; `saving.js` sends it.
 *
 * @typedef {import("../phone/snapshot.js").Snapshot} Snapshot
 * @typedef {object} CopyNote What is known of the copy. A wiped browser has no note.
 * @property {string | null} id Null until the first save.
 * @property {string} digest Of the snapshot that the copy holds.
 * @property {number} at When the cookie was last renewed.
 */
import { redraw } from "../core/redraw.js";
import { refreshScreen } from "../core/repeating.js";
import { mergeSnapshot, onSnapshotChange, takeSnapshot } from "../phone/snapshot.js";
import { Store } from "../phone/storage.js";

const WAIT_MS = 3000;
const RETRY_MS = 10_000;
const RENEW_MS = 7 * 86_400_000;

/** A `CopyNote` under "copy". The last moving link made here is "ticket", and used, "redeemed". */
export const notes = new Store("cache.phone.");

/** Bring back the copy if the storage is new, and keep the copy up to date from then on. */
export async function keepCopy() {
  if (!navigator.cookieEnabled) return;
  if (!notes.get("copy"))
    await Promise.race([fetchCopy(), new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
  const snapshot = takeSnapshot();
  const saved = notes.get("copy")?.digest === digestOf(snapshot) ? snapshot : null;
  const load = () => import("./saving.js").then((m) => m.startSaving(saved)).catch(() => {});
  if (needsSaving(snapshot)) load();
  onSnapshotChange(load);
  // Before the first change, since the tab may close straight after it.
  addEventListener("pointerdown", load, { once: true });
}

async function fetchCopy() {
  try {
    const copy = await post("fetch", {});
    mergeSnapshot(copy);
    if (!notes.get("copy")) notes.set("copy", { id: null, digest: digestOf(copy), at: Date.now() });
    refreshScreen();
    redraw();
  } catch {
    setTimeout(fetchCopy, RETRY_MS);
  }
}

/**
 * Whether the copy is behind, or its cookie is due for renewal. A name and settings alone are not
 * worth a cookie.
 * @param {Snapshot} snapshot
 */
export function needsSaving(snapshot) {
  /** @type {CopyNote | null} */
  const note = notes.get("copy");
  if (note?.digest === digestOf(snapshot) && Math.abs(Date.now() - note.at) < RENEW_MS)
    return false;
  return Boolean(note?.id) || hasMoreThanSettings(snapshot);
}

/** @param {Snapshot} snapshot */
export function hasMoreThanSettings({ tokens, own }) {
  return tokens.length > 0 || Object.keys(own).some((key) => /^(list|result|followed)\./.test(key));
}

/**
 * Return a short text that changes with any write, since each write has a new time.
 * @param {Snapshot} snapshot
 */
export function digestOf({ tokens, own }) {
  const items = [...tokens, ...Object.values(own)];
  return `${items.length} ${items.reduce((sum, { at }) => (sum + at) % 2 ** 40, 0)}`;
}

/**
 * Call one of the copy's routes. Unlike `send`, this needs no words loaded, and outlives the tab.
 * @param {"fetch" | "save"} route
 * @param {object} fields
 */
export async function post(route, fields) {
  const body = new Blob([JSON.stringify(fields)], { type: "application/json" });
  // Browsers allow 64 kB of such requests at a time.
  const keepalive = body.size < 30_000;
  const signal = AbortSignal.timeout(60_000);
  const answer = await fetch(`/api/phone/${route}`, { method: "POST", body, keepalive, signal });
  if (!answer.ok) throw answer;
  return answer.json();
}
