/**
 * Statistics of this person's solo play: accuracy, wins against each bot level, commonest mistake.
 */
/** @import {KeptReview} from "./reviews.js" */
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { progressBar } from "../core/progress.js";
import { say } from "../core/words.js";
import { LEAST_ACCURACY, LEVELS } from "../engine.js";
import { accuracyWords, levelLike, percent } from "../lookback/seat-review.js";
import { botFace } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { lookBackPath } from "../parts/links.js";
import { results } from "../phone/results.js";
import { keptReviews, LAST_GAMES, reviewGame } from "./reviews.js";

/** The accuracy at the bottom of the chart. Any lower accuracy is drawn there too. */
const LOWEST = 0.4;

/**
 * Return a finished game's accuracy as a button that opens its review, or a progress bar while the
 * review runs. Return false for a game that gets no review.
 * @param {string} code
 */
export function accuracyLine(code) {
  const kept = keptReviews().find((each) => each.code === code);
  if (reviewGame(code)) return h("div.game-accuracy", null, progressBar(say("page.reviewing")));
  const open = () => navigate(lookBackPath(code, "review"));
  return (
    !!kept?.decisions &&
    h(
      "div.game-accuracy",
      null,
      button("quiet", accuracyWords(kept.accuracy), open),
      kept.puzzles.length > 0
        ? h("small", null, say("page.puzzle.coming", { count: kept.puzzles.length }))
        : kept.isHinted && h("small", null, say("page.accuracy.hinted")),
    )
  );
}

export function improvement() {
  const reviews = keptReviews()
    .filter(({ decisions, isHinted }) => decisions && !isHinted)
    .slice(-LAST_GAMES);
  const record = recordLine();
  return (
    (reviews.length > 0 || record) &&
    h(
      "section.improvement",
      null,
      reviews.length > 0 && [overall(reviews), reviews.length > 1 && chart(reviews)],
      commonestMistake(reviews),
      record,
    )
  );
}

/**
 * Return a line with the mean accuracy of the games. Each game is weighted by its number of
 * decisions, so that one round counts for less than ten phases.
 * @param {KeptReview[]} reviews
 */
function overall(reviews) {
  const all = reviews.reduce((sum, { decisions }) => sum + decisions, 0);
  const mean = reviews.reduce((sum, each) => sum + (each.accuracy * each.decisions) / all, 0);
  const games = say("page.accuracy.games", { count: reviews.length });
  return h("p.overall", null, h("b", null, accuracyWords(mean)), h("small", null, games));
}

/**
 * Return a chart of accuracy, with a dot for each game and a horizontal band for each bot level.
 * @param {KeptReview[]} reviews
 */
function chart(reviews) {
  const spots = reviews.map(({ accuracy }, place) => [
    (100 * (place + 0.5)) / reviews.length,
    100 - heightOf(accuracy),
  ]);
  const bands = LEVELS.map((level) => h("div.band", null, botFace(level)));
  const figures = reviews.map(({ accuracy }) => percent(accuracy)).join(", ");
  return h(
    "div.accuracy-chart",
    { role: "img", "aria-label": `${say("page.accuracy")}: ${figures}` },
    bands.reverse(),
    h(
      "svg",
      { key: "line", viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h("polyline", { points: spots.join(" ") }),
      h("path", { d: spots.map((spot) => `M${spot}h0`).join("") }),
    ),
  );
}

/**
 * Return how far up the chart an accuracy is, from 0 to 100. Each level's band is equally tall.
 * @param {number} accuracy
 */
function heightOf(accuracy) {
  const place = LEVELS.indexOf(levelLike(accuracy));
  const low = Math.max(LEAST_ACCURACY[LEVELS[place]], LOWEST);
  const high = LEAST_ACCURACY[LEVELS[place + 1]] ?? 1;
  return (100 * (place + Math.max(accuracy - low, 0) / (high - low))) / LEVELS.length;
}

/** @param {KeptReview[]} reviews */
function commonestMistake(reviews) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { lesson, count } of reviews.flatMap(({ lessons }) => lessons))
    counts.set(lesson, (counts.get(lesson) ?? 0) + count);
  const [[lesson] = []] = [...counts].sort((a, b) => b[1] - a[1]);
  const label = h("small", null, say("page.lesson.commonest"));
  return lesson && h("p.commonest", null, label, say(`page.lesson.${lesson}`));
}

/** Return a line with this person's wins and games against each bot level. */
function recordLine() {
  const all = results();
  const parts = LEVELS.flatMap((level) => {
    const games = all.filter((result) => result.level === level);
    const counts = { wins: games.filter(({ won }) => won).length, games: games.length };
    const words = say("page.own_record.level", { level: say(`page.level.${level}`), ...counts });
    return games.length ? h("span", null, botFace(level), words) : [];
  });
  return (
    parts.length > 0 && h("p.own-record", null, h("small", null, say("page.own_record")), parts)
  );
}
