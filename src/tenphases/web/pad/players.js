/** The pad's players, each with their phase drawn large. */
/** @import {Pad} from "../types.js" */
/** @import {Entry} from "./entry.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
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
 */
export function playerList(pad, entry) {
  const tied = pad.tied.map((seat) => pad.players[seat].name);
  return h(
    "div.pad-players",
    null,
    pad.keeper && !pad.rounds.length && h("p.pad-lesson", null, say("page.pad.how")),
    tied.length > 0 && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
    h(
      "ol",
      null,
      pad.players.map((_, seat) => player(pad, seat, entry)),
    ),
  );
}

/**
 * @param {Pad} pad
 * @param {number} seat
 * @param {Entry} entry
 */
function player(pad, seat, entry) {
  const { name } = pad.players[seat];
  const { phase, points } = pad.standings[seat];
  const goal = pad.rules.phases[phase - 1];
  const isIn = playing(pad).includes(seat);
  const isAsked = pad.keeper && isIn;
  const opened = isAsked && entry.openedButton(seat, name);
  const dealer = seat === pad.dealer && h("span.dealer", null, say("page.pad.deals"));
  return h(
    "li.panel.pad-player",
    { key: seat, class: { marked: isAsked && entry.line(seat).opened } },
    dealer,
    h("p.phase-badge", null, h("small", null, say("page.phase_word")), h("b", null, phase)),
    h(
      "div.pad-name",
      null,
      h("h2", null, nameTag(name)),
      h("small", null, isIn ? phaseName(goal) : say("page.sits_out")),
    ),
    pad.scored ? h("b", null, say("page.points", { count: points })) : opened,
    isIn && phaseExample(goal),
    pad.scored &&
      isAsked &&
      h("div.pad-inputs", null, opened, countsPoints(pad) && entry.pointsBox(seat, name)),
  );
}
