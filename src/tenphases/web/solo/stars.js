/** The stars won on the path of solo games: counting them and drawing them. */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { results } from "../phone/results.js";

export const STARS = ["win", "opened", "unaided"];

/**
 * Return the most stars won in a single game at each step of the path, by the step's key.
 * @param {ReturnType<typeof results>} [games]
 */
export function starsWon(games = results()) {
  /** @type {Map<string, number>} */
  const steps = new Map();
  for (const { solo } of games) {
    const count = solo?.stars?.filter(Boolean).length ?? 0;
    if (solo && count > (steps.get(solo.key) ?? 0)) steps.set(solo.key, count);
  }
  return steps;
}

/** @param {ReturnType<typeof results>} [games] */
export function starCount(games) {
  return [...starsWon(games).values()].reduce((sum, count) => sum + count, 0);
}

/** @param {unknown} earned */
function star(earned) {
  return h("span.star", { class: { earned } }, icon("star"));
}

/** @param {number} count */
export function starRow(count) {
  const named = { role: "img", "aria-label": say("page.stars", { count }) };
  return h(
    "span.stars",
    named,
    STARS.map((_, place) => star(place < count)),
  );
}

/**
 * Return a list of what each of a step's three stars is awarded for, marking those that are
 * `earned`.
 * @param {boolean[] | null} [earned]
 */
export function starList(earned) {
  const items = STARS.map((name, place) => {
    const state = earned && say(earned[place] ? "page.star_earned" : "page.star_missed");
    return h(
      "li",
      null,
      star(earned?.[place]),
      say(`page.star.${name}`),
      h("i.unseen", null, state),
    );
  });
  return h("ul.star-list", null, items);
}
