/**
 * The device's games, in IndexedDB. This is a stored format: docs/pocket.md describes it.
 *
 * @typedef {{version: number, at: number, body: string}} Row
 * @typedef {{code: string, kind: "table" | "pad" | "circle", version: number, tokens: string[],
 *   names: string[], over: boolean, changed_at: number, name?: string | null,
 *   game?: import("../types.js").GameSummary | null, listing?: {circle: string} | null}} Summary
 */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

function connect() {
  const opening = indexedDB.open("tenphases", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("rooms", { keyPath: "code" });
    opening.result.createObjectStore("entries", { keyPath: ["code", "version"] });
  };
  return resultOf(opening).then((database) => {
    // Safari drops the connections of a page that it has put to sleep.
    database.onclose = database.onversionchange = disconnect;
    return database;
  });
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = null;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  connection ??= connect();
  return (await connection).transaction(["rooms", "entries"], mode, { durability: "strict" });
}

/**
 * Settles only when the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(rooms: IDBObjectStore, entries: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    // A connection may have been lost with no word of it.
    const transaction = await begin(mode).catch(() => {
      disconnect();
      return begin(mode);
    });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("rooms"), transaction.objectStore("entries"));
    return (await Promise.all([working, committed]))[0];
  } catch (error) {
    disconnect();
    throw error;
  }
}

/** @param {string} code */
function rowsOf(code, since = 0) {
  return IDBKeyRange.bound([code, since], [code, Number.POSITIVE_INFINITY]);
}

/** @returns {Promise<Summary[]>} */
export function summaries() {
  return transact("readonly", (rooms) => resultOf(rooms.getAll()));
}

/**
 * Each of a circle's games, as its code and its listing.
 * @param {string} circle
 */
export async function listings(circle) {
  const games = (await summaries()).filter(({ listing }) => listing?.circle === circle);
  return games.map(({ code, listing }) => [code, listing]);
}

/**
 * @param {string} code
 * @param {number} [since]
 * @returns {Promise<{tokens: string[], rows: Row[]}>}
 */
export function read(code, since) {
  return transact("readonly", async (rooms, entries) => {
    const asked = [resultOf(rooms.get(code)), resultOf(entries.getAll(rowsOf(code, since)))];
    const [room, rows] = await Promise.all(asked);
    return { tokens: room?.tokens ?? [], rows };
  });
}

/**
 * Only onto the version that the rows follow, so that two tabs cannot fork a game.
 * @param {Summary} summary
 * @param {Row[]} rows
 */
export function append(summary, rows) {
  return transact("readwrite", async (rooms, entries) => {
    const { code } = summary;
    if (((await resultOf(rooms.get(code)))?.version ?? 0) !== rows[0].version - 1) return false;
    rooms.put(summary);
    for (const row of rows) entries.add({ code, ...row });
    return true;
  });
}

/**
 * Unless it has changed since that version.
 * @param {string} code
 * @param {number} version
 */
export function remove(code, version) {
  return transact("readwrite", async (rooms, entries) => {
    if ((await resultOf(rooms.get(code)))?.version !== version) return false;
    rooms.delete(code);
    entries.delete(rowsOf(code));
    return true;
  });
}
