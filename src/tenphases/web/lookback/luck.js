/**
 * The luck tab: the cards that each player got, compared with what a fair deck gives on average.
 */
/** @import {Luck, RecordSummary} from "../types.js" */
import { h } from "../core/dom.js";
import { decimal, say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { seatStory, seatsDealtIn } from "./story.js";

/**
 * The standard deviations within which luck counts as usual. A fair deck stays inside 19 times in
 * 20.
 */
const USUAL_SPREADS = 2;
const GAUGE_SPREADS = 3.5;

/** @typedef {{key: string, got: number, expected: number, spreads: number}} Measure */

/**
 * Return the luck tab's contents: gauges of each player's luck.
 * @param {RecordSummary} overview
 * @param {Luck[]} luck By seat.
 */
export function luckView(overview, luck) {
  const seats = seatsDealtIn(overview);
  const players = seats.map((seat) => {
    const story = seatStory(overview, seat);
    return h(
      "section.verdicts",
      null,
      h("h2", null, nameTag(overview.players[seat])),
      story && h("p.aside", null, story),
      measures(luck[seat]).map(gauge),
    );
  });
  const isUsual = !seats.some((seat) => measures(luck[seat]).some(isUnusual));
  return [
    isUsual && h("p", null, h("b", null, say("page.luck.usual"))),
    h("p.aside", null, say("page.luck.about")),
    players,
  ];
}

/**
 * Return a player's two measures of luck: Wilds received, and cards missing from the phase.
 * `spreads` is how many standard deviations luckier than expected each one is.
 * @param {Luck} luck
 * @returns {Measure[]}
 */
function measures(luck) {
  return /** @type {const} */ (["wilds", "missing"]).map((key) => {
    const [got, expected, spread] = [luck[key], luck[`${key}_expected`], luck[`${key}_spread`]];
    const more = spread ? (got - expected) / spread : 0;
    return { key, got, expected, spreads: key === "wilds" ? more : -more };
  });
}

/** @param {Measure} measure */
function isUnusual({ spreads }) {
  return Math.abs(spreads) > USUAL_SPREADS;
}

/** @param {Measure} measure */
function gauge(measure) {
  const { key, got, expected, spreads } = measure;
  const percent = (/** @type {number} */ value) =>
    `${50 + 50 * Math.max(-1, Math.min(1, value / GAUGE_SPREADS))}%`;
  const verdict = say(spreads > 0 ? "page.luck.lucky" : "page.luck.unlucky");
  return h(
    "div.luck",
    null,
    h(
      "p",
      null,
      say(`page.luck.${key}`, { got: decimal(got), expected: decimal(expected) }),
      isUnusual(measure) && [" ", h("b", null, verdict)],
    ),
    h("div.gauge", { style: { "--at": percent(spreads), "--usual": percent(-USUAL_SPREADS) } }),
  );
}
