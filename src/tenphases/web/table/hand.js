import { numberOf } from "../parts/card.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";

/** @typedef {{id: number, card: string}} Held A card in a hand. `id` tells equal cards apart. */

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
  /** @type {Held[]} The cards that the player has set aside for the phase. */
  aside = [];
  /** The `open` move that the set-aside cards make, as the player arranged them, or "" if none. */
  laying = "";
  /** How the cards are sorted: by `number`, by `color`, or `own` once the player has moved one. */
  order = "number";
  #deal = "";
  #code = "";
  #seat;

  /** @param {number} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** @param {import("../types.js").Table} table */
  follow({ code, round, hand, drawn, seats }) {
    if (this.#deal !== `${code}/${round}`) this.#begin(code, round);
    const unmatched = [...hand];
    // Of two equal cards, the one that left is the one that was selected, or not set aside.
    const { selected, aside } = this;
    const leaves = (/** @type {Held} */ held) =>
      held === selected ? 2 : Number(!aside.includes(held));
    const byClaim = [...this.cards].sort((a, b) => leaves(a) - leaves(b));
    const kept = byClaim.filter(({ card }) => {
      const place = unmatched.indexOf(card);
      return place >= 0 && unmatched.splice(place, 1);
    });
    const arrived = unmatched.map((card) => ({ id: ++lastId, card }));
    this.cards = [...this.cards.filter((held) => kept.includes(held)), ...arrived];
    this.aside = seats[this.#seat].opened ? [] : aside.filter((held) => kept.includes(held));
    if (this.aside.length < aside.length) this.laying = "";
    this.#sort();
    if (selected && !kept.includes(selected)) this.selected = null;
    if (this.fresh?.card !== drawn) {
      const copies = this.cards.filter(({ card }) => card === drawn);
      this.fresh = copies.sort((a, b) => b.id - a.id)[0] ?? null;
    }
  }

  /**
   * Return a distinct held card for each of `cards` that is in the hand, preferring set-aside
   * copies.
   * @param {(string | null)[]} cards
   */
  find(cards) {
    /** @type {Held[]} */
    const found = [];
    const all = [...this.aside.filter((held) => this.cards.includes(held)), ...this.cards];
    for (const card of cards) {
      const held = all.find((each) => each.card === card && !found.includes(each));
      if (held) found.push(held);
    }
    return found;
  }

  get nextOrder() {
    return this.order === "number" ? "color" : "number";
  }

  sortAnew() {
    this.order = this.nextOrder;
    own.set("order", this.order);
    this.#keep();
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
    this.#keep();
  }

  /**
   * @param {Held[]} cards
   * @param {string} laying
   */
  setAside(cards, laying) {
    [this.aside, this.laying] = [cards, laying];
    this.#sort();
    this.#keep();
  }

  #keep() {
    const named = (/** @type {Held[]} */ all) => all.map(({ card }) => card);
    const cards = this.order === "own" ? named(this.cards) : [];
    const own = { deal: this.#deal, cards, aside: named(this.aside), laying: this.laying };
    const { arranged } = cache.get(this.#code);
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
    const { cards = [], aside = [], laying = "" } = arranged?.deal === deal ? arranged : {};
    this.cards = (cards.length ? cards : aside).map((card) => ({ id: ++lastId, card }));
    [this.aside, this.laying] = [this.find(aside), laying];
    this.order = cards.length ? "own" : (own.get("order") ?? "number");
    this.selected = this.fresh = null;
  }

  #sort() {
    const rank = RANKS[this.order];
    const first = (/** @type {Held} */ held) => Number(this.aside.includes(held));
    if (rank) this.cards.sort((a, b) => first(b) - first(a) || rank(a.card) - rank(b.card));
  }
}
