/**
 * Which seats are in a table's game as players join and leave, and how those seats are labelled.
 */
/** @import {Seat, Table} from "../types.js" */
import { say } from "../core/words.js";
import { MOST_SEATS } from "../engine.js";
import { headStartNote } from "../parts/head-start.js";

/**
 * For each seat that a bot has taken over, the name of the person who had it.
 * @type {WeakMap<Seat, string>}
 */
const formerNames = new WeakMap();

/**
 * Return whether a seat is in the game from the next deal on.
 * @param {Table} table
 * @param {number} place
 */
export function stays({ roster }, place) {
  return roster.absent.includes(place)
    ? roster.joining.includes(place)
    : !roster.leaving.includes(place);
}

/**
 * Return the seats that are in the game from the next deal on.
 * @param {Table} table
 */
export function staying(table) {
  return table.seats.filter((_, place) => stays(table, place));
}

/**
 * Rename each seat that a bot has taken over from a person, so that it reads as that person's bot.
 * @param {Table} table Changed in place.
 */
export function nameBotsSeats({ seats, roster, winner, won_by_bot }) {
  for (const [place, seat] of seats.entries()) {
    const isGivenUp = seat.has_left || (seat.person !== null && roster.leaving.includes(place));
    const isOut = roster.absent.includes(place) && !roster.joining.includes(place);
    if ((!isGivenUp || isOut) && !(won_by_bot && place === winner)) continue;
    const { name } = seat;
    formerNames.set(seat, name);
    // Worded when it is read, since the language can change.
    Object.defineProperty(seat, "name", { get: () => say("page.bot_of", { name }) });
  }
}

/**
 * Return the name of a seat's person, even if a bot plays it now.
 * @param {Seat} seat
 */
export function personName(seat) {
  return formerNames.get(seat) ?? seat.name;
}

/** @param {Table} table */
export function hostName({ seats, host, owner }) {
  return seats[host ?? owner ?? 0].name;
}

/**
 * Return the indexes of the seats that the board shows: the round's players, and any others that
 * fit.
 * @param {Table} table
 */
export function placesShown(table) {
  const places = [...table.seats.keys()];
  const playing = places.filter((place) => table.seats[place].playing);
  const others = places
    .filter((place) => !playing.includes(place) && (stays(table, place) || place === table.seat))
    .sort((a, b) => Number(b === table.seat) - Number(a === table.seat));
  return [...playing, ...others].slice(0, MOST_SEATS).sort((a, b) => a - b);
}

/**
 * Return why a seat has no cards in this round, as the last part of a message key.
 * @param {Table} table
 * @param {number} place
 */
export function whyIdle(table, place) {
  if (!stays(table, place)) return "left";
  return table.tie_break ? "tie_break" : "next_deal";
}

/**
 * Return a short note that a player joined late or had a head start, or false if neither.
 * @param {Seat} seat
 */
export function startNote({ late, head_start }) {
  return late ? say("page.came_late") : headStartNote(head_start);
}

/**
 * Return the note under a player's name in the final ranking: any unusual start, and whether they
 * had left or came too late to play.
 * @param {Table} table
 * @param {number} place
 */
export function endingNote(table, place) {
  const absence = stays(table, place) ? "page.idle.too_late" : "page.idle.left";
  const notes = [
    startNote(table.seats[place]),
    table.roster.absent.includes(place) && say(absence),
  ];
  return notes.filter(Boolean).join(" · ");
}
