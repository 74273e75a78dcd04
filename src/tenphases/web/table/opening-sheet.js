/** @import {Opening} from "../types.js" */
/** @import {Held} from "./hand.js" */
/** @import {Turn} from "./turn.js" */
import { isPassing, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { cardFace, cardName, meldName, meldRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { groupsOf, phaseName, phaseSlots } from "../parts/phase.js";

/**
 * Open a sheet in which the player picks the cards to open their phase with, and places the Wilds.
 * Other players see nothing until the opening is played; until then its cards stay set aside.
 * @param {Turn} turn
 */
export async function buildOpening(turn) {
  const draft = new Draft(turn);
  await draft.start();
  const { round } = turn.table;
  openSheet(() => (turn.table.round === round && !draft.seat.opened ? draft.sheet() : null));
}

class Draft {
  /** @type {Held[]} */
  chosen = [];
  /** @type {Opening[]} Every way to lay the chosen cards, as the server lists them. */
  ways = [];
  way = 0;
  objection = "";

  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    /** The hand's order when the sheet opened, kept so that cards don't move as they are tapped. */
    this.order = [...turn.hand.cards];
    this.number = this.seat.goal ?? this.seat.phase;
    this.phase = turn.table.rules.phases[this.number - 1];
    this.size = groupsOf(this.phase).reduce((sum, { size }) => sum + size, 0);
  }

  get seat() {
    const { seats, seat } = this.turn.table;
    return seats[seat ?? 0];
  }

  get #cards() {
    const { cards } = this.turn.hand;
    return [...new Set([...this.order, ...cards])].filter((held) => cards.includes(held));
  }

  /**
   * Preselect cards: a complete phase if the hand has one, or else the cards set aside, or else
   * those that come nearest to the phase.
   */
  async start() {
    const { hand, opening, nearest } = this.turn;
    const best = opening || hand.laying || (await this.#waysOf())[0]?.move;
    const begun = hand.aside.length ? hand.aside : hand.find(nearest?.groups.flat() ?? []);
    this.chosen = best ? hand.find(best.split(" ")) : begun;
    await this.#arrange();
    this.way = Math.max(
      0,
      this.ways.findIndex(({ move }) => move === best),
    );
  }

  sheet() {
    const { turn, ways } = this;
    const opening = ways[this.way];
    const step = (/** @type {number} */ by) => () => {
      this.way = (this.way + by + ways.length) % ways.length;
      this.#setAside();
      announce(ways[this.way].melds.map(meldName).join(", "));
    };
    const cards = this.#cards.map((held) => {
      const state = {
        "aria-label": cardName(held.card),
        "aria-pressed": this.chosen.includes(held),
      };
      return h(
        "button.card",
        { type: "button", key: held.id, ...state, onclick: () => this.#toggle(held) },
        cardFace(held.card),
      );
    });
    const mayOpen = opening && turn.isPlaying;
    const confirm = () => {
      closeSheet();
      this.#setAside();
      return mayOpen && turn.open(opening.move);
    };
    const isOff = ways.length < 2;
    return {
      title: say("page.build.title", { number: this.number, phase: phaseName(this.phase) }),
      body: h(
        "div.draft",
        null,
        h("div.groups", null, opening ? opening.melds.map(meldRow) : this.#soFar()),
        h(
          "div.stepper",
          null,
          iconButton("back", say("page.build.previous"), step(-1), { disabled: isOff }),
          h("p", null, this.#progress()),
          iconButton("next", say("page.build.next"), step(1), { disabled: isOff }),
        ),
        h("div.choosing", { role: "group", "aria-label": say("page.your_hand") }, cards),
      ),
      actions: button(
        "primary",
        say(mayOpen ? "page.open_phase" : "page.build.set_aside"),
        confirm,
      ),
    };
  }

  #soFar() {
    const cards = this.#cards.filter((held) => this.chosen.includes(held));
    if (!cards.length) return phaseSlots(this.phase);
    const blanks = Array.from({ length: this.size - cards.length }, () => h("span.slot"));
    return h(
      "span.card-row",
      null,
      cards.map(({ card }) => cardFace(card)),
      blanks,
    );
  }

  #progress() {
    const { ways, way, chosen, size } = this;
    if (ways.length > 1) return say("page.build.way", { way: way + 1, ways: ways.length });
    if (ways.length) return say("page.build.ready");
    return this.objection || say("page.build.chosen", { chosen: chosen.length, size });
  }

  /** @param {Held} held */
  async #toggle(held) {
    const others = this.chosen.filter((other) => other !== held);
    this.chosen = others.length < this.chosen.length ? others : [...others, held];
    await this.#arrange();
    this.#setAside();
    announce(this.#progress());
  }

  #setAside() {
    this.turn.hand.setAside(this.chosen, this.ways[this.way]?.move ?? "");
  }

  async #arrange() {
    const { chosen } = this;
    Object.assign(this, { ways: [], way: 0, objection: "" });
    if (chosen.length !== this.size) return;
    try {
      const ways = await this.#waysOf(chosen.map(({ card }) => card));
      if (chosen === this.chosen) this.ways = ways;
    } catch (error) {
      if (!(error instanceof Refusal) || isPassing(error)) throw error;
      if (chosen === this.chosen) this.objection = error.message;
    }
  }

  /**
   * @param {string[]} [cards]
   * @returns {Promise<Opening[]>}
   */
  async #waysOf(cards) {
    const { client, table } = this.turn;
    return (await client.call(table.seat, "list_openings", { cards })).openings;
  }
}
