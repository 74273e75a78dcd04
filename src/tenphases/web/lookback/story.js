/**
 * Sentences about a recorded game: how it ended, who played which rounds, and who had what start.
 */
/** @import {RecordSummary} from "../types.js" */
import { listOf, say } from "../core/words.js";
import { wasPlayedBy } from "../parts/events.js";

/**
 * Return the seats that were dealt into a finished round.
 * @param {RecordSummary} overview
 */
export function seatsDealtIn({ players, joined, rounds }) {
  return [...players.keys()].filter((seat) => joined[seat] < rounds.length);
}

/**
 * Return a sentence that says who won, and whether by a tie-break, or "" if nobody won.
 * @param {RecordSummary} overview
 */
export function headline({ players, winner, won_by_bot, rounds }) {
  if (winner === null) return "";
  const isTied = rounds[rounds.length - 1].tie_break;
  const name = won_by_bot ? say("page.bot_of", { name: players[winner] }) : players[winner];
  return say(isTied ? "page.replay.won_tie_break" : "page.replay.won", { name });
}

/**
 * Return sentences on a seat's unusual start, and on which rounds it played if it missed any.
 * Return "" if there is nothing to say.
 * @param {RecordSummary} overview
 * @param {number} seat
 */
export function seatStory(overview, seat) {
  const all = overview.rounds;
  const played = all.filter((result) => wasPlayedBy(result, seat)).map(({ round }) => round);
  // Sitting out a tie-break is no absence.
  const wasAbsent = all.some(({ round, tie_break }) => !tie_break && !played.includes(round));
  const rounds = wasAbsent && say("page.story.rounds", { rounds: spans(played) });
  return [rounds, ...start(overview, seat)].filter(Boolean).join(" ");
}

/**
 * Return sentences on what was unusual in a round: a tie-break, who joined or returned and with
 * what start, and who was absent.
 * @param {RecordSummary} overview
 * @param {number} number
 */
export function roundStory(overview, number) {
  const { players, joined, rounds } = overview;
  const [result, previous] = [rounds[number - 1], rounds[number - 2]];
  const arrived = [...players.keys()].filter((seat) => joined[seat] < number);
  const playing = arrived.filter((seat) => wasPlayedBy(result, seat));
  const names = (/** @type {number[]} */ seats) => listOf(seats.map((seat) => players[seat]));
  if (result.tie_break) return [say("page.story.tie_break", { names: names(playing) })];

  const lines = playing.map((seat) => {
    const name = players[seat];
    if (previous && wasPlayedBy(previous, seat)) return "";
    if (joined[seat] < number - 1) return say("page.story.returns", { name });
    const how = start(overview, seat).join(" ");
    return previous
      ? `${say("page.story.joins", { name })} ${how}`
      : how && say("page.story.seat", { name, story: how });
  });
  const absent = arrived.filter((seat) => !playing.includes(seat));
  if (absent.length) lines.push(say("page.story.absent", { names: names(absent) }));
  return lines.filter(Boolean);
}

/**
 * Return a sentence each for the phases and the points that a seat was given to begin with.
 * @param {RecordSummary} overview
 * @param {number} seat
 */
function start({ starts, joined, rules, scored }, seat) {
  const { phase, completed, points } = starts[seat];
  // A latecomer is catching up, which nobody calls a head start.
  const late = rules.phase_order === "any" ? "page.story.late.any" : "page.story.late";
  const key = joined[seat] ? late : "page.story.head_start";
  return [
    completed.length > 0 && say(key, { phase, count: completed.length }),
    scored && points > 0 && say("page.story.points", { points }),
  ].filter(Boolean);
}

/**
 * Format ascending numbers as ranges, like "1–3, 6".
 * @param {number[]} numbers
 */
function spans(numbers) {
  const firsts = numbers.filter((number) => !numbers.includes(number - 1));
  const lasts = numbers.filter((number) => !numbers.includes(number + 1));
  return firsts.map((first, n) => (first === lasts[n] ? first : `${first}–${lasts[n]}`)).join(", ");
}
