/** @import {Child} from "../core/dom.js" */
/** @import {Rules} from "../types.js" */
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { BACK, cardFace, cardRow, meldRow } from "./card.js";
import { icon } from "./icons.js";
import { phaseExample, phaseName } from "./phase.js";

/**
 * The illustrated rules of one rule set: only the sentences that hold under its switches.
 * @param {Rules} rules
 */
export function showRules(rules) {
  openSheet(() => ({
    title: say(`preset.${rules.preset}`),
    body: h("div.rules", null, lines("goal"), groups(), turn(rules), ending(rules), phases(rules)),
  }));
}

/** @param {Rules} rules */
export function winnerRule(rules) {
  return `winner.${rules.always_advance ? "always_advance" : rules.winner}`;
}

/** @param {(string | false)[]} keys */
function lines(...keys) {
  return h(
    "p",
    null,
    keys.map((key) => key && `${say(`rules.${key}`)} `),
  );
}

/**
 * @param {Child} picture
 * @param {Child} text
 */
function figure(picture, text) {
  return h("div.figure", null, h("div.picture", null, picture), text);
}

/** @param {string} text */
function cards(text) {
  return cardRow(text.split(" "));
}

function groups() {
  /** @type {import("../types.js").Meld} */
  const run = {
    owner: 0,
    kind: "run",
    cards: ["R3", "W", "B5", "G6"],
    low: 3,
    high: 6,
    color: null,
  };
  return [
    h("h3", null, say("page.rules.groups")),
    figure(cards("R7 B7 Y7"), lines("set")),
    figure(cards("G3 R4 Y5 B6"), lines("run")),
    figure(cards("B2 B11 B5 B8"), lines("color")),
    figure(meldRow(run), lines("wild")),
  ];
}

/** @param {Rules} rules */
function turn(rules) {
  const stacking = rules.skips_stack ? "skips_stack" : "skips_do_not_stack";
  return [
    h("h3", null, say("page.rules.turn")),
    figure(h("span.card-row", null, cardFace(BACK), cardFace("G8")), lines("draw")),
    figure(
      [cards("R4 B4 G4"), cards("Y9 R9 W")],
      lines("open", rules.first_must_open && "first_must_open"),
    ),
    figure(
      [cards("R4 B4 G4"), icon("back"), cards("Y4")],
      lines("hit", !rules.first_opener_hits && "first_opener_waits"),
    ),
    figure([cards("R12"), icon("next")], lines("discard")),
    figure(cards("S"), lines(`skip.${rules.skip_target}`, stacking)),
  ];
}

/** @param {Rules} rules */
function ending(rules) {
  const byPoints = rules.always_advance || rules.winner === "fewest_points";
  return [
    h("h3", null, say("page.rules.ending")),
    lines(rules.always_advance ? "round_end_always_advance" : "round_end", "stalled"),
    byPoints && figure(cards("G3 R11 S W"), lines("points")),
    lines(winnerRule(rules), byPoints && "tie"),
  ];
}

/** @param {Rules} rules */
function phases(rules) {
  const items = rules.phases.map((phase, place) =>
    h(
      "li",
      null,
      h("span.phase-badge", null, place + 1),
      h("div", null, phaseName(phase), phaseExample(phase)),
    ),
  );
  return [h("h3", null, say("page.rules.phases")), h("ol.phase-list", null, items)];
}
