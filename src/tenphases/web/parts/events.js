/** @import {TableEvent} from "../types.js" */
import { say } from "../core/words.js";
import { cardNames, numberOf } from "./card.js";

/**
 * @param {TableEvent} event
 * @param {string[]} names By seat.
 */
export function eventSentence({ kind, seat, cards, target }, names) {
  const [first] = cards;
  const card = first ? say(`card_object.${first[0]}`, { number: numberOf(first) }) : "";
  const skipped = kind === "skip" && target !== null ? names[target] : "";
  return say(`event.${kind}`, {
    name: names[seat],
    card,
    cards: cardNames(cards),
    target: skipped,
  });
}

/**
 * The events of a seat's latest turn, played or lost.
 * @param {TableEvent[]} events
 * @param {number} seat
 */
export function latestTurn(events, seat) {
  const own = events.filter((event) => event.seat === seat);
  const start = own
    .map(({ kind }) => ["draw", "take", "lost_turn"].includes(kind))
    .lastIndexOf(true);
  return start < 0 ? [] : own.slice(start).filter(({ kind }) => kind !== "reshuffle");
}
