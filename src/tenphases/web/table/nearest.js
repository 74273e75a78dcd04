/** Finds the cards in a hand that come nearest to making its phase, by asking the backend. */
/** @import {Nearest} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { call } from "../core/api.js";
import { redraw } from "../core/redraw.js";
import { say } from "../core/words.js";
import { toggle } from "../parts/controls.js";
import { own } from "../phone/own.js";
import { isGuided } from "../solo/guided.js";

const RETRY_MS = 2000;

export class NearestCards {
  /** @type {(Nearest & {goal: string}) | null} */
  #answer = null;
  #asked = "";

  /**
   * Return the cards to show in the slots of the seat's phase, or null to leave the slots empty.
   * Each change of the hand sends a request; the previous answer is returned until the new one
   * comes.
   * @param {Turn} turn
   * @returns {Nearest | null}
   */
  of({ table, hand, opening }) {
    const { goal: place, opened } = table.seats[table.seat ?? 0];
    // Of equally near cards the slots might show one, while the guide names another.
    const isOff = own.get("no-missing") || isGuided(table);
    if (place === null || opened || !table.hand.length || isOff) return null;
    const phase = table.rules.phases[place - 1];
    const goal = `${table.round} ${phase}`;
    this.#ask(goal, { phase, cards: table.hand, aside: hand.aside.map(({ card }) => card) });
    // What the slots show is what Open lays.
    const laid = opening || hand.laying;
    if (laid) return { missing: 0, groups: groupsIn(laid) };
    return this.#answer?.goal === goal ? this.#answer : null;
  }

  /**
   * @param {string} goal
   * @param {import("../types.js").HandForPhase} request
   */
  async #ask(goal, request) {
    const question = JSON.stringify([goal, request]);
    if (question === this.#asked) return;
    this.#asked = question;
    const answer = await call("find_nearest", request).catch(() => null);
    if (question !== this.#asked) return;
    this.#answer = answer && { ...answer, goal };
    if (!answer)
      setTimeout(() => {
        if (question === this.#asked) this.#asked = "";
        redraw();
      }, RETRY_MS);
    redraw();
  }
}

export function missingSwitch() {
  const change = (/** @type {boolean} */ on) => own.set("no-missing", !on);
  return toggle(say("page.missing.show"), !own.get("no-missing"), change);
}

/**
 * Split an `open` move into the cards of each group.
 * @param {string} opening Like `open R4 B4 W / R1 B2 G3 Y4`.
 */
function groupsIn(opening) {
  const groups = opening.replace("open ", "").split(" / ");
  return groups.map((group) => group.split(" "));
}
