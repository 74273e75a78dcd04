/** Skill and luck, apart: what each player decided, and what the deck gave them. */
/** @import {Mistake, PlayerReview} from "../types.js" */
import { h } from "../core/dom.js";
import { decimal, say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";

/** Within two standard deviations, a fair deck lands 19 times in 20. */
const USUAL_SPREADS = 2;
const GAUGE_SPREADS = 3.5;

/**
 * @param {string[]} names
 * @param {PlayerReview[]} reviews
 * @param {(mistake: Mistake) => unknown} show
 */
export function reviewView(names, reviews, show) {
  const players = reviews.map(({ decisions, mistakes }, seat) => {
    const items = mistakes.map((mistake) => {
      const { clear, round, move } = mistake;
      const mark = h(
        "b",
        { class: { clear } },
        say(clear ? "page.review.mistake" : "page.review.doubt"),
      );
      const place = button("quiet", say("page.review.show", { round, move }), () => show(mistake));
      return h("li", null, h("div.mistake-head", null, mark, place), verdict(mistake));
    });
    return h(
      "section.verdicts",
      null,
      h("h2", null, nameTag(names[seat])),
      h("p.aside", null, say("page.review.decisions", { count: decisions })),
      items.length ? h("ul.mistakes", null, items) : h("p", null, say("page.review.clean")),
    );
  });
  return [h("p.aside", null, say("page.review.about")), players];
}

/**
 * The reason in words, and the two moves as cards where both have some.
 * @param {Mistake} mistake
 */
export function verdict({ played, better, text }) {
  const moves = Object.entries({ played, better }).map(([label, move]) => {
    const groups = move.split("/").flatMap((group) => {
      const cards = group.match(/[A-Z]\d*/g);
      return cards ? [cardRow(cards)] : [];
    });
    return (
      groups.length > 0 &&
      h("div", null, h("small", null, say(`page.review.${label}`)), h("div.groups", null, groups))
    );
  });
  return h(
    "div.judged",
    null,
    moves.every(Boolean) && h("div.two-moves", null, moves),
    h("p", null, text),
  );
}

/**
 * @param {string[]} names
 * @param {PlayerReview[]} reviews
 */
export function luckView(names, reviews) {
  const players = reviews.map(({ luck }, seat) =>
    h(
      "section.verdicts",
      null,
      h("h2", null, nameTag(names[seat])),
      gauge("wilds", luck.wilds, luck.wilds_expected, luck.wilds_spread),
      // Fewer cards missing is the lucky side.
      gauge("missing", luck.missing, luck.missing_expected, -luck.missing_spread),
    ),
  );
  return [h("p.aside", null, say("page.luck.about")), players];
}

/**
 * @param {string} key
 * @param {number} got
 * @param {number} expected
 * @param {number} spread
 */
function gauge(key, got, expected, spread) {
  const spreads = spread ? (got - expected) / spread : 0;
  const verdict = Math.abs(spreads) <= USUAL_SPREADS ? "usual" : spreads > 0 ? "lucky" : "unlucky";
  const percent = (/** @type {number} */ value) =>
    `${50 + 50 * Math.max(-1, Math.min(1, value / GAUGE_SPREADS))}%`;
  return h(
    "div.luck",
    null,
    h(
      "p",
      null,
      say(`page.luck.${key}`, { got: decimal(got), expected: decimal(expected) }),
      " ",
      h("b", null, say(`page.luck.${verdict}`)),
    ),
    h("div.gauge", { style: { "--at": percent(spreads), "--usual": percent(-USUAL_SPREADS) } }),
  );
}
