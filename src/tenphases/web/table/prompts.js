/** The words that say whose turn it is and what comes next. */
/** @import {Table} from "../types.js" */
/** @import {Turn} from "./turn.js" */

import { listOf, say } from "../core/words.js";
import { latestTurn } from "../parts/events.js";
import { shortNames } from "../parts/short-names.js";
import { own } from "../phone/own.js";

const LESSONS = ["choose", "draw", "discard", "open", "hit", "skip"];

/**
 * Return the name of the player's next step, such as `draw`. Each name has a `page.step.` message,
 * and some have a `page.coach.` message.
 * @param {Turn} turn
 */
function nextStep(turn) {
  const { card, table } = turn;
  if (table.seats[table.seat ?? 0].stand_in && table.time_left !== null) return "take_back";
  if (turn.isChoosing) return "choose";
  if (!turn.isPlaying) return turn.moves("take").length ? "draw" : "draw_only";
  if (card === "S" && turn.moves("skip").length) return "skip";
  if (turn.opening && !turn.canDiscard) return "open";
  if (turn.fitsLater) return "hit_later";
  if (card) return turn.moves("hit", card).length ? "target" : "pile";
  return turn.moves("hit").length ? "hit" : "discard";
}

/**
 * Return the two lines of the top bar: whose turn it is, and the next step or the game's status.
 * @param {Table} table
 * @param {Turn | null} turn
 * @param {boolean} isShared Whether several players share this device.
 * @returns {[headline: string, detail: string]}
 */
export function prompt(table, turn, isShared) {
  const [headline, detail] = turnWords(table, turn, isShared);
  const title = table.tie_break ? say("page.tie_break.turn", { headline }) : headline;
  return [title, turn?.isArranging ? say("page.arrange.how") : detail];
}

/** @type {typeof prompt} */
function turnWords(table, turn, isShared) {
  const seat = table.seats[table.turn ?? 0];
  const name = shortNames(table.seats.map((each) => each.name))[table.turn ?? 0];
  if (turn?.isMine) {
    const yours = isShared ? say("page.turn_for", { name }) : say("page.your_turn");
    return [yours, say(`page.step.${nextStep(turn)}`)];
  }
  const headline = say("page.turn_of", { name });
  const isOurBot = seat.bot && seat.bot !== "program";
  if (table.waiting_for.length && (isOurBot || seat.stand_in)) {
    const names = table.waiting_for.map((place) => table.seats[place].name);
    return [headline, say("page.waiting_for", { names: listOf(names), count: names.length })];
  }
  const waiting = say("page.waiting_for_turn", { name });
  if (seat.stand_in && table.time_left !== null) return [waiting, say("page.then_bot")];
  if (seat.awaited && !seat.stand_in) return [waiting, say("page.is_awaited")];
  if (table.paused && !isOurBot) return [headline, say("page.paused")];
  if (seat.away && !seat.stand_in) return [headline, say("page.is_away")];
  if (turn && isSkipped(turn.table)) return [headline, say("page.you_are_skipped")];
  return [
    headline,
    say(table.tie_break ? "page.tie_break.how" : "page.round_n", { number: table.round }),
  ];
}

/**
 * Return whether the player has been skipped: true from the Skip until they next get to play.
 * @param {Table} table
 */
function isSkipped({ seat, seats, events }) {
  if (seat === null) return false;
  return seats[seat].skips > 0 || latestTurn(events, seat)[0]?.kind === "lost_turn";
}

/**
 * Return the name of the player's next step if it has a tip that they have not seen, or else null.
 * @param {Turn | null} turn
 */
export function lessonDue(turn) {
  const step = turn?.isMine ? nextStep(turn) : "";
  return LESSONS.includes(step) && !own.get(`taught.${step}`) ? step : null;
}
