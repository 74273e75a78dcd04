/**
 * The device's rooms, in IndexedDB. docs/programming/formats.md describes this stored format.
 *
 * @typedef {{version: number, at: number, body: string}} Row
 * @typedef {{code: string, version: number, changed_at: number, tokens: string[],
 *   index?: {status: string}, listing?: object | null}} RoomRecord Release 1.1's have no `index`.
 * @typedef {{code: string, rows: Row[], tokens: string[], index: {status: string},
 *   listing: object | null}} Addition
 */

import { resultOf, transact } from "./connection.js";

/** @param {string} code */
function rowsOf(code, since = 0) {
  return IDBKeyRange.bound([code, since], [code, Number.POSITIVE_INFINITY]);
}

/** @returns {Promise<RoomRecord[]>} */
export function records() {
  return transact("readonly", (rooms) => resultOf(rooms.getAll()));
}

/**
 * Return the code and the version of each of those rooms that exists.
 * @param {string[]} codes
 */
export function versions(codes) {
  return transact("readonly", async (rooms) => {
    const found = await Promise.all(codes.map((code) => resultOf(rooms.get(code))));
    return found.filter(Boolean).map(({ code, version }) => [code, version]);
  });
}

/**
 * @param {string} code
 * @param {number} [since]
 * @returns {Promise<Row[]>}
 */
export function read(code, since) {
  return transact("readonly", (_, entries) => resultOf(entries.getAll(rowsOf(code, since))));
}

/**
 * Store all the additions, or none if any does not follow its room's version, so that two tabs
 * cannot fork a game. Return whether they are stored.
 * @param {Addition[]} additions
 */
export async function append(additions) {
  const follows = (/** @type {RoomRecord | undefined} */ old, /** @type {Addition} */ { rows }) =>
    (old?.version ?? 0) === rows[0].version - 1;
  if (await putIf(additions, follows)) return true;
  // A try that was reported as failed may have been stored, and must not pass for another tab's.
  return (await Promise.all(additions.map(isStored))).every(Boolean);
}

/** @param {Addition} addition */
async function isStored({ code, rows }) {
  const stored = await read(code, rows[0].version);
  return rows.every(({ at, body }, n) => stored[n]?.at === at && stored[n].body === body);
}

/**
 * Replace release 1.1's rooms with these whole ones, unless another tab has done so.
 * @param {Addition[]} additions
 */
export function upgrade(additions) {
  return putIf(additions, (old) => !old?.index);
}

/**
 * Replace the listings of those games that are still at the given version.
 * @param {{code: string, version: number, listing: object}[]} games
 */
export function relist(games) {
  return transact("readwrite", async (rooms) => {
    const olds = await Promise.all(games.map(({ code }) => resultOf(rooms.get(code))));
    for (const [place, { version, listing }] of games.entries())
      if (olds[place]?.version === version) rooms.put({ ...olds[place], listing });
    return true;
  });
}

/**
 * @param {Addition[]} additions
 * @param {(old: RoomRecord | undefined, addition: Addition) => boolean} fits
 */
function putIf(additions, fits) {
  return transact("readwrite", async (rooms, entries) => {
    const olds = await Promise.all(additions.map(({ code }) => resultOf(rooms.get(code))));
    if (!additions.every((addition, place) => fits(olds[place], addition))) return false;
    for (const [place, { code, rows, tokens, index, listing }] of additions.entries()) {
      const old = olds[place]?.index ? olds[place] : null;
      const { version, at } = rows[rows.length - 1];
      rooms.put({
        code,
        version,
        changed_at: at,
        index,
        listing: listing ?? old?.listing ?? null,
        tokens: [...new Set([...(old?.tokens ?? []), ...tokens])],
      });
      for (const row of rows) entries.put({ code, ...row });
    }
    return true;
  });
}

/** @param {string} code */
export function erase(code) {
  return transact("readwrite", async (rooms, entries) => {
    rooms.delete(code);
    entries.delete(rowsOf(code));
    return true;
  });
}
