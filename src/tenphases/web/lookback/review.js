/** Skill and luck, apart: what each player decided, and what the deck gave them. */
/** @import {Mistake, PlayerReview, RecordSummary, Remark, TurnEnd} from "../types.js" */
import { h } from "../core/dom.js";
import { decimal, say } from "../core/words.js";
import { cardRow, meldRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";
import { positionView } from "./position.js";
import { seatStory, seatsDealtIn } from "./story.js";

/** Within two standard deviations, a fair deck lands 19 times in 20. */
const USUAL_SPREADS = 2;
const GAUGE_SPREADS = 3.5;

/**
 * @param {RecordSummary} overview
 * @param {PlayerReview[]} reviews
 * @param {{show: (remark: Remark) => unknown, retry: (mistake: Mistake) => unknown}} actions
 */
export function reviewView(overview, reviews, { show, retry }) {
  /** @param {Remark | Mistake} remark */
  const item = (remark) => {
    const { round, move } = remark;
    const kind = "clear" in remark ? (remark.clear ? "mistake" : "doubt") : "fine";
    return h(
      "li",
      null,
      h(
        "div.mistake-head",
        null,
        h(`b.${kind}`, null, say(`page.review.${kind}`)),
        button("quiet", say("page.review.show", { round, move }), () => show(remark)),
      ),
      positionView(remark.position, overview),
      verdict(remark),
      "clear" in remark && button("plain", say("page.retry"), () => retry(remark)),
    );
  };
  const section = (/** @type {number} */ seat) => {
    const { decisions, mistakes, fine_moves: fine } = reviews[seat];
    return h(
      "section.verdicts",
      null,
      seatHeading(overview, seat),
      h("p.aside", null, say("page.review.decisions", { count: decisions })),
      !mistakes.length && h("p", null, say("page.review.clean")),
      fine.length + mistakes.length > 0 && h("ul.mistakes", null, [...fine, ...mistakes].map(item)),
    );
  };
  const seats = seatsDealtIn(overview);
  const isBot = (/** @type {number} */ seat) => Boolean(overview.bots[seat]);
  return [
    h("p.aside", null, say("page.review.about")),
    seats.filter((seat) => !isBot(seat)).map(section),
    seats.filter(isBot).map(section),
  ];
}

/**
 * @param {RecordSummary} overview
 * @param {number} seat
 */
function seatHeading(overview, seat) {
  const story = seatStory(overview, seat);
  return [h("h2", null, nameTag(overview.players[seat])), story && h("p.aside", null, story)];
}

/**
 * The reason in words, and what each way to play the turn leaves.
 * @param {Remark | Mistake} remark
 */
export function verdict(remark) {
  const ends = "clear" in remark && { played: remark.played_end, better: remark.better_end };
  const ways = Object.entries(ends).map(([way, end]) => end && turnEnd(way, end));
  return h(
    "div.judged",
    null,
    h("p", null, remark.text),
    ways.some(Boolean) && h("div.two-ways", null, ways),
  );
}

/**
 * @param {string} way
 * @param {TurnEnd} end
 */
function turnEnd(way, { laid, discard, kept }) {
  const parts = Object.entries({
    laid: laid.map(meldRow),
    discarded: discard ? [cardRow([discard])] : [],
    kept: kept.length ? [cardRow(kept)] : [],
  }).map(
    ([part, rows]) =>
      rows.length > 0 &&
      h("div", null, h("small", null, say(`page.review.${part}`)), h("div.groups", null, rows)),
  );
  return h("div.way", null, h("b", null, say(`page.review.${way}`)), parts);
}

/**
 * @param {RecordSummary} overview
 * @param {PlayerReview[]} reviews
 */
export function luckView(overview, reviews) {
  const players = seatsDealtIn(overview).map((seat) => {
    const { luck } = reviews[seat];
    return h(
      "section.verdicts",
      null,
      seatHeading(overview, seat),
      gauge("wilds", luck.wilds, luck.wilds_expected, luck.wilds_spread),
      // Fewer cards missing is the lucky side.
      gauge("missing", luck.missing, luck.missing_expected, -luck.missing_spread),
    );
  });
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
