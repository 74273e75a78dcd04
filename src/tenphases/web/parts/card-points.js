/**
 * The points for cards left in a hand: their picture in the rulebook, and their inputs in the rules
 * editor.
 */
/** @import {CardPoints} from "../types.js" */
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { MOST_CARD_POINTS } from "../engine.js";
import { cardRow } from "./card.js";
import { button, textBox } from "./controls.js";

/**
 * Each class of card that has its own points, with an example card.
 * @type {[keyof CardPoints, string][]}
 */
const CLASSES = [
  ["low", "G3"],
  ["high", "R11"],
  ["skip", "S"],
  ["wild", "W"],
];

/** @param {CardPoints} points */
export function pointsPicture(points) {
  return CLASSES.map(([name, card]) =>
    h("span.card-worth", null, cardRow([card]), h("b", null, points[name])),
  );
}

export class CardPointsEditor {
  /** @type {Partial<Record<keyof CardPoints, string>>} */
  #typed = {};
  #first;
  #usual;

  /**
   * @param {CardPoints} points
   * @param {CardPoints} usual
   */
  constructor(points, usual) {
    this.#first = points;
    this.#usual = usual;
  }

  /**
   * The points typed for each class of card. An invalid entry gives that class's initial points.
   */
  get values() {
    const values = { ...this.#first };
    for (const [name] of CLASSES) values[name] = pointsIn(this.#text(name)) ?? values[name];
    return values;
  }

  /** Throw a `Refusal` that names the first invalid entry, if there is one. */
  check() {
    const message = this.#objection;
    if (message) throw new Refusal({ message });
  }

  view() {
    const rows = CLASSES.map(([name, card]) => {
      const [label, text] = [say(`switch.card_points.${name}`), this.#text(name)];
      const change = (/** @type {string} */ typed) => Object.assign(this.#typed, { [name]: typed });
      const box = textBox(label, text, change, {
        inputmode: "numeric",
        placeholder: null,
        "aria-invalid": pointsIn(text) === null,
      });
      return h("label", null, cardRow([card]), h("span", null, label), box);
    });
    const [title, objection] = [say("switch.card_points"), this.#objection];
    const isUsual = CLASSES.every(([name]) => pointsIn(this.#text(name)) === this.#usual[name]);
    const reset = () => {
      for (const [name] of CLASSES) this.#typed[name] = `${this.#usual[name]}`;
    };
    return h(
      "div.field.card-points",
      { key: "card-points", role: "group", "aria-label": title },
      h("span.label", { "aria-hidden": true }, title),
      rows,
      objection && h("p.callout", { role: "alert" }, objection),
      !isUsual && button("plain", say("page.card_points.usual"), reset),
    );
  }

  get #objection() {
    const [name] = CLASSES.find(([each]) => pointsIn(this.#text(each)) === null) ?? [];
    if (!name) return null;
    const cards = say(`switch.card_points.${name}`);
    return say("page.card_points.bad", { cards, most: MOST_CARD_POINTS });
  }

  /** @param {keyof CardPoints} name */
  #text(name) {
    return this.#typed[name] ?? `${this.#first[name]}`;
  }
}

/**
 * Parse a card's points. Return null unless `text` is a whole number up to `MOST_CARD_POINTS`.
 * @param {string} text
 */
function pointsIn(text) {
  return /^\s*\d+\s*$/.test(text) && Number(text) <= MOST_CARD_POINTS ? Number(text) : null;
}
