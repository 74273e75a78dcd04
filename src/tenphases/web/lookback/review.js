/**
 * The review tab: one player's accuracy, and their main mistakes and best moves in the order of
 * play.
 */
/** @import {Mistake, RecordSummary, Remark, SeatReview, TurnEnd} from "../types.js" */
import { h } from "../core/dom.js";
import { progressBar } from "../core/progress.js";
import { say } from "../core/words.js";
import { botFace } from "../parts/avatar.js";
import { cardRow, meldRow } from "../parts/card.js";
import { button, nameTag, segments } from "../parts/controls.js";
import { positionView } from "./position.js";
import { accuracyWords, levelLike } from "./seat-review.js";
import { seatStory, seatsDealtIn } from "./story.js";

/**
 * @param {RecordSummary} overview
 * @param {number} seat
 * @param {SeatReview | undefined} review Undefined until it has loaded.
 * @param {object} actions
 * @param {(seat: number) => unknown} actions.choose
 * @param {(remark: Remark) => unknown} actions.show
 * @param {(mistake: Mistake) => unknown} actions.retry
 */
export function reviewView(overview, seat, review, { choose, show, retry }) {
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
  const seats = seatsDealtIn(overview);
  const isBot = (/** @type {number} */ each) => Number(Boolean(overview.bots[each]));
  /** @type {[number, import("../core/dom.js").Child][]} */
  const names = seats
    .sort((a, b) => isBot(a) - isBot(b))
    .map((each) => [each, nameTag(overview.players[each])]);
  const story = seatStory(overview, seat);
  const remarks = [...(review?.mistakes ?? []), ...(review?.fine_moves ?? [])];
  remarks.sort((a, b) => a.round - b.round || a.move - b.move);
  return [
    h("div.whose", null, segments(say("page.review.whose"), names, seat, choose)),
    review
      ? h(
          "section.verdicts",
          { key: seat },
          summary(review),
          story && h("p.aside", null, story),
          remarks.length > 0 && h("ul.mistakes", null, remarks.map(item)),
        )
      : progressBar(say("page.reviewing")),
    h("p.aside", null, say("page.review.about")),
  ];
}

/**
 * Return the top of a review: the seat's accuracy, and its counts of decisions and mistakes.
 * @param {SeatReview} review
 */
function summary({ accuracy, decisions, mistakes, remarks }) {
  const count = remarks.filter(({ kind }) => kind !== "fine").length;
  const facts = [
    say("page.review.decisions", { count: decisions }),
    !count && say("page.review.clean"),
    count > mistakes.length && say("page.review.some", { count }),
  ];
  return h(
    "div.accuracy",
    null,
    accuracy !== null && botFace(levelLike(accuracy)),
    h(
      "div",
      null,
      accuracy !== null && h("h2", null, accuracyWords(accuracy)),
      h("p.aside", null, facts.filter(Boolean).join(" ")),
    ),
  );
}

/**
 * Return a remark's explanation. For a mistake, also show the cards after the move that was played
 * and after the better one.
 * @param {{text: string} | Mistake} remark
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
