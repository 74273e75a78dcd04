/** The pad's players, each with their phase drawn large. */
/** @import {Pad, PadPlayer} from "../types.js" */
/** @import {ShownPad} from "./projection.js" */
/** @import {Child} from "../core/dom.js" */
/** @import {Entry} from "./entry.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { headStartNote } from "../parts/head-start.js";
import { icon } from "../parts/icons.js";
import { phaseExample, phaseName } from "../parts/phase.js";

/**
 * Return the seats that play the next round, in seating order.
 * @param {Pad} pad
 */
export function playing({ order, players }) {
  return order.filter((seat) => players[seat].playing);
}

/** @param {Pad} pad */
export function countsPoints({ scored, tied }) {
  return scored && !tied.length;
}

/**
 * Return short notes on a player: that they joined late, had a head start, or have left.
 * @param {PadPlayer} player
 */
export function notesOn({ joined, head_start, left }) {
  return [
    joined > 0 && say("page.pad.joined", { number: joined + 1 }),
    headStartNote(head_start),
    left && say("page.pad.has_left"),
  ].filter(Boolean);
}

/**
 * Return the list of the pad's players, with the scorekeeper's inputs for the next round.
 * @param {ShownPad} pad
 * @param {Entry} entry
 * @param {Child} offer Shown above the list.
 */
export function playerList(pad, entry, offer) {
  const tied = pad.tied.map((seat) => pad.players[seat].name);
  return h(
    "div.pad-players",
    null,
    pad.keeper && !pad.rounds.length && h("p.pad-lesson", null, say("page.pad.how")),
    pad.keeper &&
      !pad.rounds.length &&
      pad.decks > 1 &&
      h("p.pad-lesson", { key: "decks" }, say("page.pad.two_decks")),
    offer,
    pad.isProjected && h("p.callout.projected", { key: "projected" }, projectionNote(pad)),
    tied.length > 0 && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
    h(
      "ol",
      null,
      pad.order.map((seat) => player(pad, seat, entry)),
    ),
  );
}

/** @param {ShownPad} pad */
function projectionNote({ likely = [], players }) {
  const names = listOf(
    likely.map((seat) => players[seat].name),
    "disjunction",
  );
  return likely.length
    ? [h("b", null, say("page.pad.likely", { names })), " ", say("page.pad.likely.about")]
    : say("page.pad.projected");
}

/**
 * @param {ShownPad} pad
 * @param {number} seat
 * @param {Entry} entry
 */
function player(pad, seat, entry) {
  const { name, look, choices } = pad.players[seat];
  const { phase, points, completed, left } = pad.standings[seat];
  const { phases, phase_order: order } = pad.rules;
  const number = entry.goal(seat, choices);
  const goal = number && phases[number - 1];
  const goesOn = !pad.likely?.length;
  const isIn = goesOn && playing(pad).includes(seat);
  const isAsked = pad.keeper && isIn;
  const opened = isAsked && entry.openedButton(pad, seat, choices);
  const dealer = goesOn && seat === pad.dealer && h("span.dealer", null, say("page.pad.deals"));
  const badge =
    order === "any"
      ? [
          h("b", null, completed.length),
          h("small", null, say("page.out_of", { all: phases.length })),
        ]
      : [h("small", null, say("page.phase_word")), h("b", null, phase)];
  const aim = goal ? phaseName(goal) : say("page.pad.left", { numbers: choices.join(", ") });
  const sitsOut = goesOn && !pad.players[seat].left && say("page.pad.sits_out");
  const lines = [
    [!left.length && say("page.finish"), isIn ? aim : sitsOut].filter(Boolean).join(" · "),
    ...notesOn(pad.players[seat]),
  ];
  const inputs = [
    entry.goalButton(pad, seat, choices),
    (pad.scored || order === "any") && opened,
    countsPoints(pad) && entry.pointsBox(pad, seat),
  ].filter(Boolean);
  return h(
    "li.panel.pad-player",
    { key: seat, class: { marked: isAsked && entry.line(seat).opened, unsaved: pad.isProjected } },
    dealer,
    h("p.phase-badge", null, left.length ? badge : icon("check")),
    h(
      "div.pad-name",
      null,
      h("h2.named", null, emblem(look), nameTag(name)),
      lines.map((line) => line && h("small", null, line)),
    ),
    pad.scored ? h("b", null, say("page.points", { count: points })) : order !== "any" && opened,
    isIn && goal && phaseExample(goal),
    isAsked && inputs.length > 0 && h("div.pad-inputs", null, inputs),
  );
}
