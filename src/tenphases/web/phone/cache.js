/**
 * What the backend can say again, or nobody would miss. The page works if it is thrown away at any
 * moment. A room is named by a circle's id or a game's code.
 *
 * @typedef {object} CachedRoom
 * @property {string[]} [names] Its players or members.
 * @property {string[]} [dead] The tokens kept under it that opened nothing when last asked about.
 *
 * @property {import("../types.js").OwnCircle | null} [circle] A circle's last answer, if it had one.
 * @property {string} [name] The last that the circle was known by.
 * @property {string} [link] The circle's whole code, as last known.
 * @property {string[]} [told] The circle's notices that have been shown.
 * @property {string[]} [posted] The days whose result in the deal of the day the circle has.
 * @property {string} [pushed] The subscription that the server has been given for the circle.
 *
 * @property {"table" | "pad"} [kind] A game's, as is all that follows.
 * @property {string} [circle_id]
 * @property {import("../types.js").GameSummary} [summary]
 * @property {boolean} [over]
 * @property {boolean} [gone] It was deleted.
 * @property {boolean} [listed] It is one of this phone's games.
 * @property {string[]} [tokens] Those that open a seat, or keep the pad.
 * @property {number[]} [seats] This device's.
 * @property {string | null} [overseer] A token with powers over the game, and no seat.
 * @property {string | null} [restorer] A token that can undo its ending or deletion.
 * @property {number} [seen] The last round whose result was dismissed.
 * @property {number} [briefed] The last round of a guided game whose goal was shown.
 * @property {Record<number, number>} [timeouts] By seat id, how many were announced.
 * @property {boolean} [covered] A seat has left this shared device, and the other has not tapped.
 * @property {Record<number, {deal: string, cards: string[], aside?: string[], laying?: string}>} [arranged]
 *   By seat, a hand's own order, and the cards set aside in it.
 *
 * @typedef {"last-pads" | "operator" | "push-key" | "redeemed"} CachedItem What belongs to no one room.
 */
import { backendStore } from "./storage.js";

const store = backendStore("cache.");

export const cache = {
  /**
   * @param {string} room
   * @returns {CachedRoom}
   */
  get(room) {
    return store.get(`room.${room}`) ?? {};
  },

  /**
   * @param {string} room
   * @param {CachedRoom} changes
   */
  update(room, changes) {
    store.set(`room.${room}`, { ...cache.get(room), ...changes });
  },

  rooms() {
    return store.entries("room.").map(([room]) => room);
  },

  /** @param {CachedItem} name */
  getItem(name) {
    return store.get(name);
  },

  /**
   * @param {CachedItem} name
   * @param {unknown} value
   */
  setItem(name, value) {
    store.set(name, value);
  },
};
