/** @import {TableEvent} from "../types.js" */
import { say } from "../core/words.js";
import { cardNames } from "./card.js";

/**
 * @param {TableEvent} event
 * @param {string[]} names By seat.
 */
export function eventSentence({ kind, seat, cards, target }, names) {
  const shown = cardNames(cards);
  const skipped = kind === "skip" && target !== null ? names[target] : "";
  return say(`event.${kind}`, { name: names[seat], card: shown, cards: shown, target: skipped });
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
