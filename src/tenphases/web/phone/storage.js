/**
 * JSON values in localStorage. Each read goes to the storage, so that tabs agree. Where storage is
 * forbidden or full, the tab remembers for itself.
 */

import { isBesideServer } from "../core/editions.js";

/** By whole key, what the storage refused. @type {Map<string, string>} */
const unsaved = new Map();

/** The keys that begin with one prefix. */
export class Store {
  #prefix;

  /** @param {string} prefix */
  constructor(prefix) {
    this.#prefix = `tenphases.${prefix}`;
  }

  /**
   * @param {string} key
   * @returns {any} Null if there is no value, or it cannot be read.
   */
  get(key) {
    const whole = this.#prefix + key;
    try {
      return JSON.parse(unsaved.get(whole) ?? localStorage.getItem(whole) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes the key.
   */
  set(key, value) {
    const [whole, written] = [this.#prefix + key, JSON.stringify(value)];
    try {
      if (value === null) localStorage.removeItem(whole);
      else localStorage.setItem(whole, written);
      unsaved.delete(whole);
    } catch {
      unsaved.set(whole, written);
    }
  }

  /**
   * Return in order the keys that begin with `start`, less that beginning, each with its value.
   * @returns {[string, any][]}
   */
  entries(start = "") {
    const prefix = this.#prefix + start;
    return [...new Set([...storedKeys(), ...unsaved.keys()])]
      .filter((whole) => whole.startsWith(prefix))
      .map((whole) => whole.slice(prefix.length))
      .sort()
      .map((key) => /** @type {[string, any]} */ ([key, this.get(start + key)]))
      .filter(([, value]) => value !== null);
  }

  /**
   * Call `listener` whenever another tab changes one of the keys.
   * @param {() => void} listener
   */
  listen(listener) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && listener());
  }
}

/**
 * Return a store for what only this page's backend understands. A pocket edition beside a server
 * keeps its own, or each would take the other's games for deleted ones.
 * @param {string} prefix
 */
export function backendStore(prefix) {
  return new Store(isBesideServer ? `pocket.${prefix}` : prefix);
}

/** Whether all that this tab has written will outlive it. */
export function isAllSaved() {
  return unsaved.size === 0;
}

/** Whether there is a key that this release does not write, which `upgrade.js` must convert. */
export function hasOldKeys() {
  if (isBesideServer) return false; // they are the server's
  return storedKeys().some((key) => /^tenphases\.(?!(token|own|unsent|cache|pocket)\.)/.test(key));
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
