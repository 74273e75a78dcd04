/**
 * What the backend can say again, or nobody would miss. The page works if it is thrown away at any
 * moment. A room is named by a circle's id or a game's code.
 *
 * @typedef {object} CachedRoom
 * @property {"table" | "pad"} [kind] A game's.
 * @property {import("../types.js").GameSummary} [summary]
 * @property {string[]} [names] Its players or members.
 * @property {boolean} [over]
 * @property {boolean} [gone] It was deleted.
 * @property {string} [name] A circle's.
 * @property {string} [link] A circle's whole code.
 *
 * @property {number[]} [seats] This device's.
 * @property {string[]} [accepted] Tokens that work here, wherever they came from.
 * @property {string[]} [refused] Tokens that open nothing here at present.
 * @property {{id: number, token: string, at?: number} | null} [claim] This device's waiting claim.
 * @property {Record<number, string>} [lost] By a person's id, the token that can take them back.
 * @property {boolean} [keeper] This device has kept the pad, and has not been told otherwise.
 * @property {string} [pushed] The subscription that the server has been given.
 *
 * @property {number} [seen] The last round whose result was dismissed.
 * @property {number} [briefed] The last round of a guided game whose goal was shown.
 * @property {number} [told] The `until` of the last handover that was announced.
 * @property {Record<number, number>} [timeouts] By seat id, how many were announced.
 * @property {boolean} [covered] A seat has left this shared device, and the other has not tapped.
 * @property {Record<number, {deal: string, cards: string[]}>} [arranged] By seat, a hand's order.
 *
 * @typedef {"last-pads" | "push-key"} CachedItem What belongs to no one room.
 */
import { Store } from "./storage.js";

const store = new Store("cache.");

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
