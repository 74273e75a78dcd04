/**
 * Stores a summary of each solo game's review: its figures, and its mistakes as puzzles.
 *
 * @typedef {{puzzle: import("../types.js").Puzzle, due: string}} KeptPuzzle
 * @typedef {object} KeptReview
 * @property {number} accuracy
 * @property {number} decisions
 * @property {import("../types.js").LessonCount[]} lessons
 * @property {KeptPuzzle[]} puzzles The puzzles that are not solved yet.
 */
import { call } from "../core/api.js";
import { dayAfter, today } from "../core/days.js";
import { newQueue } from "../core/queue.js";
import { inBackground } from "../core/redraw.js";
import { seatReview } from "../lookback/seat-review.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";
import { playedDays } from "./daily-record.js";

export const LAST_GAMES = 20;
const MOST_PUZZLES = 20;

const inTurn = newQueue();
/**
 * Whether each review begun since the page loaded is still running, by the game's code.
 * @type {Map<string, boolean>}
 */
const begun = new Map();

/**
 * Return the stored reviews, the earliest game first.
 * @returns {(KeptReview & {code: string, isHinted: boolean})[]}
 */
export function keptReviews() {
  const kept = new Map(own.family("review"));
  return results().flatMap(({ code, solo }) =>
    kept.has(code) ? { ...kept.get(code), code, isHinted: !!solo?.helps.includes("hints") } : [],
  );
}

/** Start reviewing the recent games that have no review yet, the newest first. */
export function reviewLastGames() {
  for (const { code } of results().slice(-LAST_GAMES).reverse()) reviewGame(code);
}

/**
 * Start reviewing a game in the background if it qualifies, and return whether its review is
 * running. It qualifies if it is finished and has a stored result, no bot moved for this person,
 * and it was not a second try at a daily deal.
 * @param {string} code
 */
export function reviewGame(code) {
  const { summary, seats: [seat] = [], gone } = cache.get(code);
  const isOwn = summary?.status === "finished" && summary.players[seat]?.stood_in === false;
  const isDue = isOwn && !gone && own.get(`result.${code}`) && !own.get(`review.${code}`);
  const day = summary?.solo?.game === "daily" && summary.solo.key;
  if (isDue && !begun.has(code) && (!day || playedDays().get(day)?.code === code)) {
    begun.set(code, true);
    inBackground(inTurn(() => keepReview(code, seat)).finally(() => begun.set(code, false)));
  }
  return Boolean(begun.get(code));
}

/**
 * @param {string} code
 * @param {number} seat
 */
async function keepReview(code, seat) {
  const file = new Blob([JSON.stringify(await call("show_record", { code }))]);
  const { accuracy, decisions, lessons, puzzles } = await seatReview(file, seat);
  const waiting = puzzles.map((puzzle) => ({ puzzle, due: dayAfter(today()) }));
  own.set(`review.${code}`, { accuracy: accuracy ?? 0, decisions, lessons, puzzles: waiting });
  for (const oldest of keptPuzzles().slice(0, -MOST_PUZZLES)) putOff(oldest, null);
}

/** Return every unsolved puzzle with its game's code, the oldest first. */
export function keptPuzzles() {
  return keptReviews().flatMap(({ code, puzzles }) => puzzles.map((each) => ({ ...each, code })));
}

export function duePuzzles() {
  return keptPuzzles().filter(({ due }) => due <= today());
}

/**
 * Set the day on which a puzzle is next due.
 * @param {KeptPuzzle & {code: string}} kept
 * @param {string | null} due Null deletes the puzzle.
 */
export function putOff({ code, puzzle }, due) {
  /** @type {KeptReview} */
  const review = own.get(`review.${code}`);
  const puzzles = review.puzzles.flatMap((each) => {
    if (JSON.stringify(each.puzzle) !== JSON.stringify(puzzle)) return each;
    return due ? { puzzle, due } : [];
  });
  own.set(`review.${code}`, { ...review, puzzles });
}
