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
 * @property {Record<number, {deal: string, cards: string[]}>} [arranged] By seat, a hand's own order.
 * @property {number} [briefed] The last round of a guided game whose goal was shown.
 * @property {{id: number, token: string, at?: number} | null} [claim] A place that it has asked for.
 * @property {Record<number, string>} [lost] By id, the tokens that can take a place back.
 * @property {number} [told] The `until` of the last handover that was announced here.
 * @property {boolean} [covered] A seat has left this shared device, and the other has not tapped.
 * @property {{token: string | null, move: string, ply: number} | null} [unsent]
 * @property {boolean} [gone] It was deleted. Its tokens stay, since they may open a rematch.
 * @property {boolean} [hidden] It was dropped from the front page.
 * @property {string} [rematch] The one that has been looked for.
 * @property {string} [triedCircle] The circle and the tokens that have been tried together.
 * @property {Record<number, number>} [timeouts] By seat id, how many were told of.
 * @property {string} [pushed] The subscription that the server has been given.
 * @property {boolean} [keeper] It has kept this pad, and has not been told otherwise.
 * @property {string} [name] A circle's.
 * @property {string} [link] A circle's whole code.
 *
 * @typedef {object} KeptSummary
 * @property {import("../types.js").GameSummary} game
 * @property {number[]} seats This device's.
 * @property {string[]} [dead] Its remembered tokens that no longer work there.
 */

const PREFIX = "tenphases.";
const TABS_AGREE_WITHIN_MS = 10_000;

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

/** The tables, the pads or the circles that this browser has been to. */
class Places {
  /** By each token that this tab has just added, its room. @type {Map<string, string>} */
  #justAdded = new Map();

  /** @param {"tables" | "pads" | "circles"} key */
  constructor(key) {
    this.key = key;
    // Storage has no locks. Another tab, woken by the same change in the room, may write over a
    // new token before it has heard of it.
    addEventListener("storage", () => {
      for (const [token, code] of this.#justAdded)
        if (!this.get(code).tokens.includes(token)) this.#storeToken(code, token);
    });
  }

  /** @returns {Record<string, Remembered>} */
  all() {
    return memory.get(this.key) ?? {};
  }

  /** @param {string} code */
  has(code) {
    return Object.hasOwn(this.all(), code);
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
    this.#justAdded.set(token, code);
    setTimeout(() => this.#justAdded.delete(token), TABS_AGREE_WITHIN_MS);
    this.#storeToken(code, token);
  }

  /**
   * @param {string} code
   * @param {string} token
   */
  #storeToken(code, token) {
    const tokens = [...new Set([...this.get(code).tokens, token])];
    this.update(code, { tokens, touched: Date.now() });
  }

  /**
   * @param {string} code
   * @param {string | null} token
   */
  dropToken(code, token) {
    this.#justAdded.delete(token ?? "");
    this.update(code, { tokens: this.get(code).tokens.filter((kept) => kept !== token) });
  }
}

export const tables = new Places("tables");
export const pads = new Places("pads");
export const circles = new Places("circles");

/** @type {Record<string, Places>} By the kind of room. */
export const PLACES = { table: tables, pad: pads, circle: circles };

/** Each game as the front page last saw it, apart from the places, which are read far more often. */
export const summaries = {
  /**
   * @param {string} code
   * @returns {KeptSummary | null}
   */
  get: (code) => memory.get(`summary.${code}`),

  /**
   * @param {string} code
   * @param {KeptSummary} summary
   */
  set: (code, summary) => memory.set(`summary.${code}`, summary),
};
