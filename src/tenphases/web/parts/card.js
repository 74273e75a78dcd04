/** @import {Meld} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";

/** The face of a card that lies face down. */
export const BACK = "back";

/** @param {string} card */
export function numberOf(card) {
  return Number(card.slice(1)) || 0;
}

/** @param {string} card */
export function cardName(card) {
  return say(`card.${card[0]}`, { number: numberOf(card) });
}

/** @param {string[]} cards */
export function cardNames(cards) {
  return cards.map(cardName).join(", ");
}

/** @param {string} card */
function suitOf(card) {
  return `suit-${card === BACK ? BACK : card[0]}`;
}

/**
 * The picture alone; what holds it gives it a size and a name.
 * @param {string} card
 * @param {number} [standsFor] The number of a Wild in a run.
 */
export function cardFace(card, standsFor) {
  const number = numberOf(card) || standsFor;
  const word = { W: "WILD", S: "SKIP" }[card];
  return h(
    `span.face.${suitOf(card)}`,
    { "aria-hidden": true },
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
 * A card as small as a word.
 * @param {string} card
 */
export function cardPip(card) {
  const text = card === BACK ? "?" : numberOf(card) || card;
  return h(`span.pip.${suitOf(card)}`, { "aria-hidden": true, "data-text": text }, h("span.shape"));
}

/** @param {string[]} cards */
export function cardRow(cards) {
  const faces = cards.map((card) => cardFace(card));
  return h("span.card-row", { role: "img", "aria-label": cardNames(cards) }, faces);
}

/** @param {Meld} meld */
export function meldName({ kind, cards, low, high, color }) {
  const colorName = color ? say(`color.${color}`) : "";
  return say(`page.meld.${kind}`, { low, high, color: colorName, size: cards.length });
}

/** @param {Meld} meld */
export function meldFaces({ kind, cards, low }) {
  return cards.map((card, place) => cardFace(card, kind === "run" ? low + place : undefined));
}

/** @param {Meld} meld */
export function meldRow(meld) {
  return h("span.card-row", { role: "img", "aria-label": meldName(meld) }, meldFaces(meld));
}

/**
 * A group in a few characters, for when its cards don't fit.
 * @param {Meld} meld
 */
export function meldChip({ kind, cards, low, high, color }) {
  const count = h("small", { "data-text": `×${cards.length}` });
  if (kind === "run") return h("span.chip", { "data-text": `${low}–${high}` });
  if (kind === "set") return h("span.chip", { "data-text": low }, count);
  return h(`span.chip.colored.suit-${color}`, null, h("span.shape"), count);
}
