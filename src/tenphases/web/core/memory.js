/**
 * What this browser remembers. Each read goes to the storage, so that tabs agree; where storage
 * is forbidden or full, the tab remembers for itself.
 *
 * @typedef {object} Remembered
 * @property {string[]} tokens
 * @property {string[]} names
 * @property {number} touched
 * @property {boolean} [over]
 * @property {number} [seen] The last round whose summary was dismissed.
 * @property {{id: number, token: string} | null} [claim] A seat that this device has asked for.
 * @property {Record<number, string>} [lost] By seat id, the tokens that can take a seat back.
 * @property {number} [told] The `until` of the last handover that was announced here.
 * @property {boolean} [covered] A seat has left this shared device, and the other has not tapped.
 * @property {{token: string | null, move: string, ply: number} | null} [unsent]
 */

const PREFIX = "tenphases.";

/** @type {Map<string, string>} */
const unsaved = new Map();

export const memory = {
  /**
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  },

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, JSON.stringify(value));
    }
  },
};

/** The tables, or the pads, that this browser has been to. */
class Places {
  /** @param {"tables" | "pads"} key */
  constructor(key) {
    this.key = key;
  }

  /** @returns {Record<string, Remembered>} */
  all() {
    return memory.get(this.key) ?? {};
  }

  /**
   * @param {string} code
   * @returns {Remembered}
   */
  get(code) {
    const all = this.all();
    return Object.hasOwn(all, code) ? all[code] : { tokens: [], names: [], touched: 0 };
  }

  /**
   * @param {string} code
   * @param {Partial<Remembered>} changes
   */
  update(code, changes) {
    memory.set(this.key, { ...this.all(), [code]: { ...this.get(code), ...changes } });
  }

  /**
   * @param {string} code
   * @param {string} token
   */
  addToken(code, token) {
    const tokens = [...new Set([...this.get(code).tokens, token])];
    this.update(code, { tokens, touched: Date.now() });
  }

  /**
   * @param {string} code
   * @param {string | null} token
   */
  dropToken(code, token) {
    this.update(code, { tokens: this.get(code).tokens.filter((kept) => kept !== token) });
  }
}

export const tables = new Places("tables");
export const pads = new Places("pads");
