/** The words that say whose turn it is and what comes next. */
/** @import {Table} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { memory } from "../core/memory.js";
import { listOf, say } from "../core/words.js";

/**
 * The next step, by name; each has a `page.step.` line, and some a `page.coach.` line.
 * @param {Turn} turn
 */
export function nextStep(turn) {
  const { card } = turn;
  if (!turn.isPlaying) return turn.moves("take").length ? "draw" : "draw_only";
  if (turn.opening && !turn.canDiscard) return "open";
  if (card === "S") return "skip";
  if (card) return turn.moves("hit", card).length ? "target" : "pile";
  return turn.moves("hit").length ? "hit" : "discard";
}

/**
 * @param {Table} table
 * @param {Turn | null} turn
 * @returns {[headline: string, detail: string]}
 */
export function prompt(table, turn) {
  if (turn?.isArranging) return [say("page.arrange"), say("page.arrange.how")];
  if (turn?.isMine) return [say("page.your_turn"), say(`page.step.${nextStep(turn)}`)];
  const seat = table.seats[table.turn ?? 0];
  const headline = say("page.turn_of", { name: seat.name });
  if (table.waiting_for.length && (seat.bot || seat.stand_in)) {
    const names = listOf(table.waiting_for.map((place) => table.seats[place].name));
    return [headline, say("page.waiting_for", { names })];
  }
  if (seat.away && !seat.stand_in) return [headline, say("page.is_away")];
  return [
    headline,
    say(table.tie_break ? "page.tie_break" : "page.round_n", { number: table.round }),
  ];
}

/** In a first game each step is explained once, for as long as the player is on it. */
export class Coach {
  lesson = "";

  /**
   * @param {Turn | null} turn
   * @returns {string | null} The line, if it has only now become due.
   */
  follow(turn) {
    const step = turn?.isMine ? nextStep(turn) : "";
    if (step === this.lesson) return null;
    /** @type {string[]} */
    const taught = memory.get("taught") ?? [];
    const isDue =
      ["draw", "discard", "open", "hit", "skip"].includes(step) && !taught.includes(step);
    this.lesson = isDue ? step : "";
    if (isDue) memory.set("taught", [...taught, step]);
    return this.line;
  }

  get line() {
    return this.lesson ? say(`page.coach.${this.lesson}`) : null;
  }
}
