/**
 * Work that the backend has not taken yet. It stays on this device, and losing it loses the work.
 *
 * @typedef {{token: string | null, move: string, ply: number}} UnsentMove
 * @typedef {object} UnsentRound The link is down, or the backend has a question or an objection.
 * @property {number} round
 * @property {import("../types.js").RoundResults} entry
 * @property {string} [token] The keeper's, when it was written.
 * @property {import("../types.js").PadQuestion} [question]
 * @property {string} [objection]
 *
 * @typedef {object} Unsent Each is kept under a game's code, but an attempt under its request.
 * @property {UnsentMove} move
 * @property {UnsentRound[]} rounds
 * @property {UnsentRound[]} stranded Those that were unsent when the pad went to another keeper.
 * @property {{round: number, lines: import("../pad/entry.js").Entry["lines"]}} ticks The round
 *   that is being filled in.
 * @property {{secret: string, until?: number}} attempt At a request that has not been answered.
 */
import { backendStore } from "./storage.js";

const store = backendStore("unsent.");

export const unsent = {
  /**
   * @template {keyof Unsent} Kind
   * @param {Kind} kind
   * @param {string} id
   * @returns {Unsent[Kind] | null}
   */
  get(kind, id) {
    return store.get(`${kind}.${id}`);
  },

  /**
   * @template {keyof Unsent} Kind
   * @param {Kind} kind
   * @param {string} id
   * @param {Unsent[Kind] | null} work Null or an empty list removes it.
   */
  set(kind, id, work) {
    store.set(`${kind}.${id}`, Array.isArray(work) && !work.length ? null : work);
  },

  /**
   * Return the ids under which there is work of a kind.
   * @param {keyof Unsent} kind
   */
  ids(kind) {
    return store.entries(`${kind}.`).map(([id]) => id);
  },
};
