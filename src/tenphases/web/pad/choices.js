/** @import {Pad, RoundResults} from "../types.js" */
/** @import {Outbox} from "./outbox.js" */

/**
 * The phases that a player may have attempted in a round.
 * @param {Pad} pad
 * @param {Outbox} outbox
 * @param {number} round
 * @param {number} seat
 * @returns {number[]}
 */
export function choicesIn({ rules, rounds, players }, outbox, round, seat) {
  const { choices } = players[seat];
  if (rules.phase_order !== "any") return choices;
  const places = rules.phases.map((_, place) => place + 1);
  const isNew = round > rounds.length;
  const stored = isNew ? choices : (rounds[round - 2]?.standings[seat].left ?? places);
  const doneIn = (/** @type {RoundResults | undefined} */ entry) => {
    const result = entry?.results[seat];
    return (result?.opened || rules.always_advance) && result?.phase;
  };
  // An unsent round takes the place of a stored one.
  const unsent = outbox.shown.filter((each) => each.round < round);
  const undone = unsent.map((each) => doneIn(rounds[each.round - 1]));
  const done = unsent.map(({ entry }) => doneIn(entry));
  const left = places.filter(
    (n) => (stored.includes(n) || undone.includes(n)) && !done.includes(n),
  );
  return left.length ? left : choices;
}
