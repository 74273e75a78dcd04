import { numberOf } from "../parts/card.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";

/** @typedef {{id: number, card: string}} Held Two equal cards differ by `id`. */

const COLORS = "RBGYWS";

/** @type {Record<string, (card: string) => number>} */
const RANKS = {
  number: (card) => (numberOf(card) || 13) * 10 + COLORS.indexOf(card[0]),
  color: (card) => COLORS.indexOf(card[0]) * 20 + numberOf(card),
};

let lastId = 0;

/** One seat's cards in the order that its player wants, kept across updates and reloads. */
export class Hand {
  /** @type {Held[]} */
  cards = [];
  /** @type {Held | null} */
  selected = null;
  /** @type {Held | null} */
  fresh = null;
  /** `number`, `color`, or `own` once arranged by hand. */
  order = "number";
  #deal = "";
  #code = "";
  #seat;

  /** @param {number} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** @param {import("../types.js").Table} table */
  follow({ code, round, hand, drawn }) {
    if (this.#deal !== `${code}/${round}`) this.#begin(code, round);
    const unmatched = [...hand];
    // Of two equal cards, the one that left is the one that was selected.
    const { selected } = this;
    const byClaim = [...this.cards].sort((a, b) => Number(a === selected) - Number(b === selected));
    const kept = byClaim.filter(({ card }) => {
      const place = unmatched.indexOf(card);
      return place >= 0 && unmatched.splice(place, 1);
    });
    const arrived = unmatched.map((card) => ({ id: ++lastId, card }));
    this.cards = [...this.cards.filter((held) => kept.includes(held)), ...arrived];
    this.#sort();
    if (selected && !kept.includes(selected)) this.selected = null;
    if (this.fresh?.card !== drawn) {
      const copies = this.cards.filter(({ card }) => card === drawn);
      this.fresh = copies.sort((a, b) => b.id - a.id)[0] ?? null;
    }
  }

  get nextOrder() {
    return this.order === "number" ? "color" : "number";
  }

  sortAnew() {
    this.order = this.nextOrder;
    own.set("order", this.order);
    this.#keep([]);
    this.#sort();
  }

  /**
   * @param {Held} held
   * @param {number} place
   */
  move(held, place) {
    this.cards = this.cards.filter((other) => other !== held);
    this.cards.splice(Math.max(place, 0), 0, held);
    this.order = "own";
    this.#keep(this.cards.map(({ card }) => card));
  }

  /** @param {string[]} cards */
  #keep(cards) {
    const { arranged } = cache.get(this.#code);
    const own = { deal: this.#deal, cards };
    cache.update(this.#code, { arranged: { ...arranged, [this.#seat]: own } });
  }

  /**
   * @param {string} code
   * @param {number} round
   */
  #begin(code, round) {
    const deal = `${code}/${round}`;
    [this.#code, this.#deal] = [code, deal];
    const arranged = cache.get(code).arranged?.[this.#seat];
    /** @type {string[]} */
    const cards = arranged?.deal === deal ? arranged.cards : [];
    this.cards = cards.map((card) => ({ id: ++lastId, card }));
    this.order = cards.length ? "own" : (own.get("order") ?? "number");
    this.selected = this.fresh = null;
  }

  #sort() {
    const rank = RANKS[this.order];
    if (rank) this.cards.sort((a, b) => rank(a.card) - rank(b.card));
  }
}
