/** A keypad of cards, for adding up a hand's points by tapping them. */
import { h } from "../core/dom.js";
import { backOneSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { HAND_SIZE } from "../engine.js";
import { cardFace, cardName, cardPips } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { worthOf } from "./points.js";

const KEYPAD = [...Array.from({ length: 12 }, (_, n) => "RBGY"[n % 4] + (n + 1)), "S", "W"];

/**
 * Open the keypad for one player's hand, and pass the cards and their total to `save`.
 * @param {import("../types.js").Pad} pad
 * @param {string} name
 * @param {import("./entry.js").Line} line The player's current entry. Its points are kept unless
 *   the cards are changed.
 * @param {(counted: {cards: string[], points: string}) => void} save
 */
export function countCards(pad, name, line, save) {
  const cards = [...(line.cards ?? [])];
  const isTouched = () => `${cards}` !== `${line.cards ?? []}`;
  const total = () => cards.reduce((sum, card) => sum + worthOf(pad, card).points, 0);
  const key = (/** @type {string} */ card) => {
    const copies = cards.filter((each) => each === card).length;
    const disabled = cards.length >= HAND_SIZE || copies >= worthOf(pad, card).copies;
    const props = { "aria-label": card.slice(1) || cardName(card), disabled };
    const onclick = () => cards.push(card);
    return h("button.card", { type: "button", ...props, onclick }, cardFace(card));
  };
  const done = () => {
    if (isTouched()) save({ cards, points: String(total()) });
    backOneSheet();
  };
  const about = () => {
    if (cards.length >= HAND_SIZE) return say("page.pad.count_cards.full", { most: HAND_SIZE });
    return !line.cards?.length && Number(line.points)
      ? say("page.pad.count_cards.anew", { points: line.points })
      : say("page.pad.count_cards.about");
  };
  openSheet(() => ({
    title: say("page.pad.count_cards", { name }),
    body: [
      h("p.aside.keypad-note", null, about()),
      h("div.choosing.keypad", null, KEYPAD.map(key)),
      h(
        "p.card-total",
        null,
        cardPips(cards),
        h("output", null, say("page.points", { count: isTouched() ? total() : +line.points || 0 })),
      ),
    ],
    actions: [
      button("plain", say("page.pad.undo_card"), () => cards.pop(), { disabled: !cards.length }),
      button("primary", say("page.done"), done),
    ],
  }));
}
