/**
 * The device's rooms, in IndexedDB. This is a stored format: docs/pocket.md describes it.
 *
 * @typedef {{version: number, at: number, body: string}} Row
 * @typedef {{code: string, version: number, changed_at: number, tokens: string[],
 *   index?: {status: string}, listing?: object | null}} RoomRecord Release 1.1's have no `index`.
 * @typedef {{code: string, rows: Row[], tokens: string[], index: {status: string},
 *   listing: object | null}} Addition
 */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

function connect() {
  const opening = indexedDB.open("tenphases", 2);
  opening.onupgradeneeded = ({ oldVersion }) => {
    // Version 1 has the same stores. The new number shuts out its tabs, and Python rewrites its rows.
    if (oldVersion) return;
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
 * cannot fork a game.
 * @param {Addition[]} additions
 */
export function append(additions) {
  return putIf(additions, (old, { rows }) => (old?.version ?? 0) === rows[0].version - 1);
}

/**
 * Replace release 1.1's rooms with these whole ones, unless another tab has done so.
 * @param {Addition[]} additions
 */
export function upgrade(additions) {
  return putIf(additions, (old) => !old?.index);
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
