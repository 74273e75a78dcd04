/** What cards and hands are worth under a pad's rules. It mirrors `rooms/pads/points.py`. */
/** @import {Pad, Rules} from "../types.js" */
import { say } from "../core/words.js";
import { DECK_CARDS, HAND_SIZE } from "../engine.js";

/**
 * Return a card's points, and how many cards of its number (or Skips, or Wilds) the pad's decks
 * hold.
 * @param {Pad} pad
 * @param {string} card
 */
export function worthOf({ rules, decks }, card) {
  const { counts_as, copies } = DECK_CARDS[card.slice(1) || card];
  return { points: rules.card_points[counts_as], copies: copies * decks };
}

/**
 * Return whether some card is worth 0 points, so that a hand with no points need not be empty.
 * @param {Rules} rules
 */
export function hasFreeCards({ card_points }) {
  return Object.values(card_points).includes(0);
}

/**
 * Return the fewest points that a full hand can be worth.
 * @param {Pad} pad
 */
export function cheapestHand(pad) {
  return sum(deckPoints(pad).slice(0, HAND_SIZE));
}

/**
 * Return every total of points that a hand can have, from an empty hand to a full one.
 * @param {Pad} pad
 */
export function possibleTotals(pad) {
  const fewestCards = new Map([[0, 0]]);
  for (const points of deckPoints(pad))
    for (const [total, cards] of [...fewestCards])
      if (cards < (fewestCards.get(total + points) ?? HAND_SIZE))
        fewestCards.set(total + points, cards + 1);
  return new Set(fewestCards.keys());
}

/**
 * Return why the backend would refuse those points for a hand, or false.
 * @param {Pad} pad
 * @param {number} points
 */
export function objectionTo(pad, points) {
  const most = sum(deckPoints(pad).slice(-HAND_SIZE));
  const step = Object.values(pad.rules.card_points).reduce(commonDivisor) || 1;
  return (
    (points < 0 && say("refusal.points_negative")) ||
    (points > most && say("refusal.points_too_high", { most })) ||
    (points % step !== 0 && say("refusal.points_step", { step }))
  );
}

/**
 * Return the points of every card in the pad's decks, in ascending order.
 * @param {Pad} pad
 * @returns {number[]}
 */
function deckPoints({ rules, decks }) {
  return Object.values(DECK_CARDS)
    .flatMap(({ counts_as, copies }) => Array(copies * decks).fill(rules.card_points[counts_as]))
    .sort((a, b) => a - b);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * @param {number} a
 * @param {number} b
 * @returns {number}
 */
function commonDivisor(a, b) {
  return b ? commonDivisor(b, a % b) : a;
}
