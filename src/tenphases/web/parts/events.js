/** @import {LoggedEvent, Meld, RoundResult} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { cardName, cardPips, objectOf } from "./card.js";

/**
 * Return a sentence that describes a game event, such as a draw or a discard.
 * @param {LoggedEvent} event
 * @param {string[]} names The players' names, by seat.
 * @param {Meld[]} melds The melds on the table at the time of the event, or later in that round.
 */
export function eventSentence(event, names, melds) {
  const { kind, seat, target } = event;
  const owner = kind === "hit" ? melds[target ?? -1]?.owner : undefined;
  const cards = cardsOf(event);
  const key = owner === undefined ? kind : owner === seat ? "hit_own" : "hit_theirs";
  return say(`event.${key}`, {
    name: names[seat],
    card: cards,
    cards,
    target: kind === "skip" ? names[target ?? 0] : "",
    owner: names[owner ?? 0],
    number: target ?? "",
  });
}

/**
 * Return an event's sentence as a list item, with miniature cards in place of the cards' names. A
 * screen reader still gets the names.
 * @param {LoggedEvent} event
 * @param {string[]} names
 * @param {Meld[]} melds
 */
export function eventLine(event, names, melds) {
  const note = event.timer && h("small.by-timer", null, say("page.log.timer"));
  const sentence = eventSentence(event, names, melds);
  const named = cardsOf(event);
  const at = named && event.kind !== "skip" ? sentence.lastIndexOf(named) : -1;
  if (at < 0) return h("li", null, sentence, note);
  const drawn = cardPips(event.cards, event.wilds);
  const pips = h("span.pips", { role: "img", "aria-label": named }, drawn);
  const rest = sentence.slice(at + named.length);
  return h("li", null, sentence.slice(0, at), pips, rest !== "." && rest, note);
}

/** @param {LoggedEvent} event */
function cardsOf({ kind, cards, wilds = [] }) {
  const numbers = [...wilds];
  const names = cards.map((each) => {
    const card = kind === "open" ? cardName(each) : objectOf(each);
    const number = each === "W" && numbers.shift();
    return number ? say("event.wild_as", { card, number }) : card;
  });
  return names.join(", ");
}

/**
 * Return the events of a seat's latest turn, which may be a turn lost to a Skip.
 * @param {LoggedEvent[]} events
 * @param {number} seat
 */
export function latestTurn(events, seat) {
  const own = events.filter((event) => event.seat === seat);
  const start = own
    .map(({ kind }) => ["draw", "take", "lost_turn"].includes(kind))
    .lastIndexOf(true);
  return start < 0 ? [] : own.slice(start).filter(({ kind }) => kind !== "reshuffle");
}

/**
 * Return whether the seat was dealt into a finished round.
 * @param {RoundResult} result
 * @param {number} seat
 */
export function wasPlayedBy({ hands, out }, seat) {
  return hands[seat].length > 0 || seat === out;
}
