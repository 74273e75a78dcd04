/**
 * A small record of each game played alone. It is the person's own, so it outlives the game: or
 * deleting a game would lose its stars, and earn another first try.
 *
 * @typedef {object} Result
 * @property {number} dealt_at
 * @property {import("../types.js").Solo} [solo] For a deal of the day or a game of the path.
 * @property {boolean} [late] A deal of the day that was begun after its day.
 * @property {string} [level] The bots', for any other game.
 * @property {boolean} [won] A win by going back, or by a bot, is none.
 */
import { dayOf } from "../core/days.js";
import { own } from "./own.js";

/** @returns {(Result & {code: string})[]} The earliest first. */
export function results() {
  const all = own.family("result").map(([code, result]) => ({ ...result, code }));
  return all.sort((a, b) => a.dealt_at - b.dealt_at);
}

/**
 * Record a game in which this device has a seat, if it is one that counts: a deal of the day, a
 * game of the path, or a whole game of one person against bots of one level.
 * @param {import("../types.js").GameSummary} summary
 */
export function keepResult({ code, players, solo, winning_seat: winner, assisted, dealt_at }) {
  const keep = (/** @type {Omit<Result, "dealt_at">} */ result) =>
    own.set(`result.${code}`, { dealt_at: dealt_at ?? 0, ...result });
  if (solo?.game === "guided") return;
  if (solo?.game === "daily") {
    // Settled once, or a journey to another time zone would break a streak.
    const { late = dayOf(new Date(1000 * (dealt_at ?? 0))) > solo.key } =
      own.get(`result.${code}`) ?? {};
    return keep({ solo, late });
  }
  if (solo) return keep({ solo });
  const [level, ...others] = new Set(players.filter(({ bot }) => bot).map(({ level }) => level));
  const isAlone = players.filter(({ bot }) => !bot).length === 1;
  if (winner === null || !isAlone || !level || others.length) return;
  keep({ level, won: !players[winner].bot && !players[winner].stood_in && !assisted });
}
