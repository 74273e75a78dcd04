/** @import {Meld} from "../types.js" */

import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { KINDS } from "../engine.js";

/** Pass this in place of a card to draw a card's back. */
export const BACK = "back";

/** @param {string} card */
export function numberOf(card) {
  return Number(card.slice(1)) || 0;
}

/** @param {string} card */
export function cardName(card) {
  return say(`card.${card[0]}`, { number: numberOf(card) });
}

/**
 * Return a card's name in the grammatical form for the object of a verb.
 * @param {string} card
 */
export function objectOf(card) {
  return say(`card_object.${card[0]}`, { number: numberOf(card) });
}

/** @param {string[]} cards */
function cardNames(cards) {
  return cards.map(cardName).join(", ");
}

/** @param {string} card */
function suitOf(card) {
  return `suit-${card === BACK ? BACK : card[0]}`;
}

/**
 * Return a card's picture. Its parent element must give it a size and an accessible name.
 * @param {string} card
 * @param {number} [standsFor] The number that a Wild stands for in a run.
 * @param {boolean} [isNew] Whether the card has just been hit (added to a group).
 */
export function cardFace(card, standsFor, isNew) {
  const number = numberOf(card) || standsFor;
  const word = { W: "WILD", S: "SKIP" }[card];
  return h(
    `span.face.${suitOf(card)}`,
    { "aria-hidden": true, class: { "just-hit": isNew } },
    h(
      "span.ink",
      null,
      number
        ? h("span.number", { "data-text": number })
        : word && h("span.word", { "data-text": word, "data-letter": card }),
      h("span.shape"),
    ),
  );
}

/**
 * Return a miniature card that fits in a line of text.
 * @param {string} card
 * @param {number} [standsFor]
 */
export function cardPip(card, standsFor) {
  const word = { [BACK]: "?", S: "SKIP", W: standsFor ? `W=${standsFor}` : "W" }[card];
  const text = word ?? numberOf(card);
  return h(`span.pip.${suitOf(card)}`, { "aria-hidden": true, "data-text": text }, h("span.shape"));
}

/**
 * Return a miniature of each card, as `cardPip` draws it.
 * @param {string[]} cards
 * @param {number[]} [wilds] The number that each Wild among the cards stands for, in order.
 */
export function cardPips(cards, wilds = []) {
  const numbers = [...wilds];
  return cards.map((card) => cardPip(card, card === "W" ? numbers.shift() : undefined));
}

/** @param {string[]} cards */
export function cardRow(cards) {
  const faces = cards.map((card) => cardFace(card));
  return h("span.card-row", { role: "img", "aria-label": cardNames(cards) }, faces);
}

/** @param {Meld} meld */
export function meldName({ kind, cards, low, high, color, parity }) {
  return say(`page.meld.${kind}`, {
    low,
    high,
    color: color ? say(`color.${color}`) : "",
    parity: parity ? say(`parity.${parity}`) : "",
    size: cards.length,
  });
}

/**
 * Return whether a meld needs a label for its kind, because its cards alone could be mistaken for a
 * simpler kind, such as a colour run for a plain run.
 * @param {Meld} meld
 */
export function hasTag({ kind, color, parity }) {
  return Boolean(parity || (color && KINDS[kind].rises));
}

/**
 * Return the pictures of a meld's cards, and a label for its kind if it needs one.
 * @param {Meld} meld
 * @param {number[]} [justHit] The indexes of the cards to highlight as just added.
 */
export function meldFaces(meld, justHit = []) {
  const { kind, cards, low, color, parity } = meld;
  const { rises } = KINDS[kind];
  const words = say(`page.chip.${parity ?? "only"}`);
  const shape = color && h(`span.shape.suit-${color}`);
  return [
    cards.map((card, place) =>
      cardFace(card, rises ? low + place : undefined, justHit.includes(place)),
    ),
    hasTag(meld) && h("span.kind-tag", { "data-text": words }, shape),
  ];
}

/** @param {Meld} meld */
export function meldRow(meld) {
  return h("span.card-row", { role: "img", "aria-label": meldName(meld) }, meldFaces(meld));
}

/**
 * Return a compact label for a meld, such as "3–6", for when its cards don't fit.
 * @param {Meld} meld
 */
export function meldChip({ kind, cards, low, high, color, parity }) {
  const { rises } = KINDS[kind];
  const numbers = rises ? `${low}–${high}` : low || (parity && say(`page.chip.${parity}`));
  return h(
    color ? `span.chip.colored.suit-${color}` : "span.chip",
    { class: { worded: parity } },
    color && h("span.shape"),
    numbers && h("span", { "data-text": numbers }),
    !rises && !(color && numbers) && h("small", { "data-text": `×${cards.length}` }),
  );
}
