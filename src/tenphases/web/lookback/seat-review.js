/** Asking for one seat's review, and its accuracy in words. */
/** @import {SeatReview} from "../types.js" */
import { call } from "../core/api.js";
import { language, say } from "../core/words.js";
import { LEAST_ACCURACY, LEVELS } from "../engine.js";

/** @type {{key: string, answer: Promise<SeatReview>} | null} */
let latest = null;

/**
 * Return a seat's review. The latest is kept, since a game's ending and its study both ask for it.
 * @param {Blob} file
 * @param {number} seat
 */
export async function seatReview(file, seat) {
  const key = `${seat} ${language} ${await file.text()}`;
  if (latest?.key !== key) latest = { key, answer: call("review_seat", { file, seat }) };
  return latest.answer.catch((error) => {
    latest = null;
    throw error;
  });
}

/** @param {number} accuracy */
export function percent(accuracy) {
  return `${Math.round(100 * accuracy)}%`;
}

/**
 * Return the level whose play has about that accuracy.
 * @param {number} accuracy
 */
export function levelLike(accuracy) {
  return LEVELS.filter((level) => accuracy >= LEAST_ACCURACY[level]).at(-1) ?? LEVELS[0];
}

/** @param {number} accuracy */
export function accuracyWords(accuracy) {
  const like = say(`page.accuracy.like.${levelLike(accuracy)}`);
  return say("page.accuracy.is", { percent: percent(accuracy), like });
}
