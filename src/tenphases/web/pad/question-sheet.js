/** @import {Pad, PadQuestion, RoundResults} from "../types.js" */
/** @import {Outbox} from "./outbox.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { phaseChoices } from "../parts/phase.js";
import { choicesIn } from "./projection.js";

/**
 * Return a sheet that asks what the backend must know to count a round: who opened first, who went
 * out, or which phase a player attempted.
 * @param {Pad} pad
 * @param {Outbox} outbox
 * @param {PadQuestion} question
 * @param {RoundResults} entry
 */
export function questionSheet(pad, outbox, { round, code, seats }, entry) {
  if (code === "which_phase") return whichPhase(pad, outbox, round, seats[0], entry);
  const field = code === "who_opened_first" ? "first" : "out";
  const answer = (/** @type {number} */ seat) => () =>
    outbox.put(round, { ...entry, [field]: seat });
  return {
    title: say(`page.pad.ask_${field}`, { number: round }),
    actions: seats.map((seat) => button("plain", nameTag(pad.players[seat].name), answer(seat))),
  };
}

/**
 * @param {Pad} pad
 * @param {Outbox} outbox
 * @param {number} round
 * @param {number} seat
 * @param {RoundResults} entry
 */
function whichPhase(pad, outbox, round, seat, entry) {
  const { name } = pad.players[seat];
  const number = entry.results[seat]?.phase;
  const answer = (/** @type {number} */ phase) => {
    const results = entry.results.map((each, n) =>
      each && n === seat ? { ...each, phase } : each,
    );
    return outbox.put(round, { ...entry, results });
  };
  return {
    title: say("page.pad.ask_phase", { number: round, name }),
    body: [
      number && h("p.callout", null, say("page.pad.repeated", { number })),
      phaseChoices(pad.rules.phases, choicesIn(pad, round, seat), null, answer),
    ],
  };
}
