/** The pad's players, each with their phase drawn large. */
/** @import {Pad} from "../types.js" */
/** @import {Entry} from "./entry.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { phaseExample, phaseName } from "../parts/phase.js";

/**
 * Who plays the next round.
 * @param {Pad} pad
 */
export function playing({ tied, players }) {
  return tied.length ? tied : [...players.keys()].filter((seat) => players[seat].playing);
}

/** @param {Pad} pad */
export function countsPoints({ scored, tied }) {
  return scored && !tied.length;
}

/**
 * @param {Pad} pad
 * @param {Entry} entry
 * @param {(seat: number) => number[]} choicesOf
 */
export function playerList(pad, entry, choicesOf) {
  const tied = pad.tied.map((seat) => pad.players[seat].name);
  return h(
    "div.pad-players",
    null,
    pad.keeper && !pad.rounds.length && h("p.pad-lesson", null, say("page.pad.how")),
    tied.length > 0 && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
    h(
      "ol",
      null,
      pad.players.map((_, seat) => player(pad, seat, entry, choicesOf(seat))),
    ),
  );
}

/**
 * @param {Pad} pad
 * @param {number} seat
 * @param {Entry} entry
 * @param {number[]} choices
 */
function player(pad, seat, entry, choices) {
  const { name, look } = pad.players[seat];
  const { phase, points, completed } = pad.standings[seat];
  const { phases, phase_order: order } = pad.rules;
  const number = entry.goal(seat, choices);
  const goal = number && phases[number - 1];
  const isIn = playing(pad).includes(seat);
  const isAsked = pad.keeper && isIn;
  const opened = isAsked && entry.openedButton(pad, seat, choices);
  const dealer = seat === pad.dealer && h("span.dealer", null, say("page.pad.deals"));
  const badge =
    order === "any"
      ? [
          h("b", null, completed.length),
          h("small", null, say("page.out_of", { all: phases.length })),
        ]
      : [h("small", null, say("page.phase_word")), h("b", null, phase)];
  const aim = goal ? phaseName(goal) : say("page.pad.left", { numbers: choices.join(", ") });
  const inputs = [
    entry.goalButton(pad, seat, choices),
    (pad.scored || order === "any") && opened,
    countsPoints(pad) && entry.pointsBox(seat, name),
  ].filter(Boolean);
  return h(
    "li.panel.pad-player",
    { key: seat, class: { marked: isAsked && entry.line(seat).opened } },
    dealer,
    h("p.phase-badge", null, badge),
    h(
      "div.pad-name",
      null,
      h("h2.named", null, emblem(look), nameTag(name)),
      h("small", null, isIn ? aim : say("page.sits_out")),
    ),
    pad.scored ? h("b", null, say("page.points", { count: points })) : order !== "any" && opened,
    isIn && goal && phaseExample(goal),
    isAsked && inputs.length > 0 && h("div.pad-inputs", null, inputs),
  );
}
