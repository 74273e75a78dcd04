/** @import {TableEvent} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { cardNames, cardPip, numberOf } from "./card.js";

/**
 * @param {TableEvent} event
 * @param {string[]} names By seat.
 */
export function eventSentence({ kind, seat, cards, target }, names) {
  const skipped = kind === "skip" && target !== null ? names[target] : "";
  return say(`event.${kind}`, {
    name: names[seat],
    card: objectOf(cards[0]),
    cards: cardNames(cards),
    target: skipped,
    number: target ?? "",
  });
}

/**
 * The sentence with its cards drawn, where the eye finds them; a screen reader gets their names.
 * @param {TableEvent & {timer?: boolean}} event
 * @param {string[]} names
 */
export function eventLine(event, names) {
  const note = event.timer && h("small.by-timer", null, say("page.log.timer"));
  const sentence = eventSentence(event, names);
  const named = event.kind === "open" ? cardNames(event.cards) : objectOf(event.cards[0]);
  const at = named && event.kind !== "skip" ? sentence.lastIndexOf(named) : -1;
  if (at < 0) return h("li", null, sentence, note);
  const pips = h("span.pips", { role: "img", "aria-label": named }, event.cards.map(cardPip));
  const rest = sentence.slice(at + named.length);
  return h("li", null, sentence.slice(0, at), pips, rest !== "." && rest, note);
}

/** @param {string} [card] */
function objectOf(card) {
  return card ? say(`card_object.${card[0]}`, { number: numberOf(card) }) : "";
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
