/** Fetching one seat's review, and putting its accuracy into words. */
/** @import {SeatReview} from "../types.js" */
import { call } from "../core/api.js";
import { language, say } from "../core/words.js";
import { LEAST_ACCURACY, LEVELS } from "../engine.js";

/** @type {{key: string, answer: Promise<SeatReview>} | null} */
let latest = null;

/**
 * Fetch a seat's review. The latest is cached, since the ending and the look-back page both need
 * it.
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
 * Return the bot level that plays with about this accuracy.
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
