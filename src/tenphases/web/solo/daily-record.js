/** This person's history in the deal of the day: each day's result, its par, and the streak. */
/** @import {DailyResult, Score} from "../types.js" */
import { call } from "../core/api.js";
import { dayAfter, today } from "../core/days.js";
import { newQueue } from "../core/queue.js";
import { inBackground } from "../core/redraw.js";
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";

/**
 * @typedef {DailyResult & {code: string, isSettled: boolean, isOnTime: boolean}} Day The result of
 *   the first try at a day's deal. `isSettled` says that some try has been finished, and `isOnTime`
 *   that a finished try was begun on that day.
 */

const inTurn = newQueue();
/** The days whose par has been asked for since the page loaded. */
const asked = new Set();

/**
 * Return the result for each day whose deal has been tried, by day.
 * @returns {Map<string, Day>}
 */
export function playedDays() {
  const days = new Map();
  for (const { code, solo, late = false } of results()) {
    if (solo?.game !== "daily") continue;
    const day = days.get(solo.key) ?? { code, score: solo.score ?? null, helps: solo.helps, late };
    day.isSettled ||= Boolean(solo.score);
    day.isOnTime ||= Boolean(solo.score) && !late;
    days.set(solo.key, day);
  }
  return days;
}

/**
 * Return the current and the longest streak of consecutive days played on time. The current streak
 * is not broken until today ends unplayed.
 * @param {Map<string, Day>} days
 */
export function streaks(days) {
  /** @type {Map<string, number>} */
  const lengths = new Map();
  for (const day of [...days.keys()].sort())
    if (days.get(day)?.isOnTime) lengths.set(day, (lengths.get(dayAfter(day, -1)) ?? 0) + 1);
  const current = lengths.get(today()) ?? lengths.get(dayAfter(today(), -1)) ?? 0;
  return { current, best: Math.max(0, ...lengths.values()) };
}

/**
 * Return a day's par, which is the expert bot's score, or null while it is being fetched. The par
 * is stored, since a later release's expert may play the deal differently.
 * @param {string} day
 * @returns {Score | null}
 */
export function parOf(day) {
  const par = own.get(`par.${day}`);
  if (!par && !asked.has(day)) {
    asked.add(day);
    inBackground(inTurn(async () => own.set(`par.${day}`, await call("show_par", { day }))));
  }
  return par;
}

/**
 * Compare two scores for sorting, and return a negative number if `one` is better. Fewer points
 * left is better; between two players who went out, fewer turns is.
 * @param {Score} one
 * @param {Score} other
 */
export function compareScores(one, other) {
  return one.points - other.points || (one.points ? 0 : one.turns - other.turns);
}

/**
 * @param {Score} score
 * @param {Score} par
 */
export function againstPar(score, par) {
  const behind = compareScores(score, par);
  return behind < 0 ? "better" : behind > 0 ? "worse" : "level";
}
