/**
 * The secrets that prove who this browser's people are. Each has a storage key of its own, so no
 * tab can write over another's. What a token opens is the backend's to say, and is only cached.
 *
 * @typedef {object} KeptToken
 * @property {string} room Where it came from: a circle's id or a game's code.
 * @property {string} token
 * @property {number} at When it came, in milliseconds.
 */
import { backendStore } from "./storage.js";

const store = backendStore("token.");
/** @type {Set<() => void>} */
const listeners = new Set();

store.listen(tellListeners);

export const tokens = {
  /** @returns {KeptToken[]} The oldest first. */
  all() {
    const kept = store.entries().map(([key, at]) => {
      const [room, token] = key.split(".");
      return { room, token, at };
    });
    return kept.sort((a, b) => a.at - b.at);
  },

  /**
   * Return the tokens that came from a room, the oldest first.
   * @param {string} room
   */
  of(room) {
    const kept = store.entries(`${room}.`).sort((a, b) => a[1] - b[1]);
    return kept.map(([token]) => token);
  },

  /**
   * Keep a token, unless the room has it already. A `token~id` form is no secret of its own, and
   * is left out like any other text that is not a token.
   * @param {string} room
   * @param {string} token
   */
  add(room, token, at = Date.now()) {
    const key = `${room}.${token}`;
    if (!/^\w{1,40}\.[\w-]{1,100}$/.test(key) || store.get(key) !== null) return;
    store.set(key, at);
    tellListeners();
  },

  /**
   * Forget a token that will never work again.
   * @param {string} room
   * @param {string} token
   */
  remove(room, token) {
    store.set(`${room}.${token}`, null);
    tellListeners();
  },

  /** @param {() => void} listener Called after any tab adds or removes a token. */
  listen(listener) {
    listeners.add(listener);
  },
};

function tellListeners() {
  for (const listener of listeners) listener();
}
