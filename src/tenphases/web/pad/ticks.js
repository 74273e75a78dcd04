/**
 * Stores the inputs of the round being filled in, so that they survive a reload. They are dropped
 * once that round is entered.
 */
import { unsent } from "../phone/unsent.js";
import { Entry } from "./entry.js";

/**
 * Return an `Entry` with the inputs stored for a round by any tab. Changes to it are stored too.
 * @param {string} code
 * @param {number} round
 */
export function tickedEntry(code, round) {
  const stored = unsent.get("ticks", code);
  const entry = new Entry();
  if (stored && stored.round >= round) entry.lines = stored.lines;
  // A tab that has not yet heard of the last round must not lower it for the others.
  entry.onchange = () => keepTicks(code, Math.max(round, stored?.round ?? 0), entry);
  return entry;
}

/**
 * @param {string} code
 * @param {number} round
 * @param {Entry} entry
 */
export function keepTicks(code, round, { lines }) {
  const isFilled = Object.values(lines).some(
    ({ opened, points, phase }) => opened || points || phase,
  );
  unsent.set("ticks", code, isFilled ? { round, lines } : null);
}
