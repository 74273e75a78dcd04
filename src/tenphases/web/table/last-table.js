/** Keeps a round's final state on the screen until that round's result is dismissed. */
/** @import {RoundResult, Table} from "../types.js" */
import { redraw } from "../core/redraw.js";
import { latestTurn } from "../parts/events.js";

/** How long a round's final state is shown before its result or the winner's screen, by pace. */
const PAUSE_MS = { slow: 2600, normal: 1900, fast: 1200, instant: 0 };
/**
 * How long a watcher is shown a round's result: normally, and once play in the next round has
 * begun.
 */
const [WATCHED_MS, WATCHED_IN_PLAY_MS] = [12_000, 7000];

export class LastTable {
  /** Whether the player has hidden the result sheet to look at the table behind it. */
  isResultAside = false;
  isPausing = false;
  /**
   * The latest state seen of the round in play, or of the round that has just ended.
   * @type {Table | null}
   */
  #before = null;
  #ended = 0;
  /** When the round's result was first shown, in epoch milliseconds. @type {number | null} */
  #dueSince = null;
  #closing = 0;
  #seen;

  /**
   * @param {{get: () => number | undefined, set: (round: number) => void}} seen Reads and stores
   *   the number of the last round whose result was dismissed.
   */
  constructor(seen) {
    this.#seen = seen;
  }

  /**
   * Take in the newest table, and return the finished round's final state while that should be
   * shown.
   * @param {Table} table
   * @param {boolean} isWatching True for a watcher, whose result closes by itself.
   * @returns {Table | null} The table to show instead of `table`, or null to show `table`.
   */
  follow(table, isWatching) {
    const { last_round: result, status } = table;
    if (result && result.round !== this.#ended) {
      [this.#ended, this.#dueSince, this.isResultAside] = [result.round, null, false];
      if (this.#before?.round === result.round) this.#pause(PAUSE_MS[table.settings.pace]);
    }
    this.close();
    if (isWatching && this.isResultDue(table)) this.#closeLater(table);
    if (result && (this.#isUnread(table) || this.isPausing)) return this.#asLeft(table, result);
    this.#before = status === "playing" ? table : null;
    return null;
  }

  /** @param {Table} table */
  isResultDue(table) {
    return this.#isUnread(table) && !this.isPausing;
  }

  /** @param {Table} table */
  dismiss({ last_round: result }) {
    this.#seen.set(result?.round ?? 0);
  }

  close() {
    clearTimeout(this.#closing);
  }

  /** @param {Table} table */
  #isUnread({ status, last_round: result }) {
    return status === "playing" && (result?.round ?? 0) > (this.#seen.get() ?? Infinity);
  }

  /** @param {Table} table */
  #closeLater(table) {
    this.#dueSince ??= Date.now();
    const isInPlay = table.events.some(({ kind }) => kind === "draw" || kind === "take");
    const end = this.#dueSince + (isInPlay ? WATCHED_IN_PLAY_MS : WATCHED_MS);
    this.#closing = setTimeout(() => {
      this.dismiss(table);
      redraw();
    }, end - Date.now());
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    if (!milliseconds || document.hidden) return;
    this.isPausing = true;
    setTimeout(() => {
      this.isPausing = false;
      redraw();
    }, milliseconds);
  }

  /**
   * @param {Table} table
   * @param {RoundResult} result
   * @returns {Table}
   */
  #asLeft(table, { round, goals, openers, hands, melds, last_turn: turn, before, out, tie_break }) {
    const old = this.#before?.round === round ? this.#before : null;
    const closer = turn[0]?.seat;
    const isBegun = old?.turn === closer && old?.stage === "play";
    const unseen = turn.slice(old && isBegun ? latestTurn(old.events, closer).length : 0);
    const thrown = turn.find(({ kind }) => kind === "discard" || kind === "skip")?.cards[0];
    const isTaken = unseen.some(({ kind }) => kind === "take");
    return {
      ...table,
      round,
      tie_break,
      melds,
      leaders: old?.leaders ?? [],
      turn: out,
      stage: "over",
      events: [...(old?.events ?? []), ...unseen],
      event_count: (old?.event_count ?? 0) + unseen.length,
      discard: thrown ?? (isTaken ? null : (old?.discard ?? null)),
      draw_pile: old?.draw_pile ?? table.draw_pile,
      seats: table.seats.map((seat, place) => ({
        ...seat,
        ...before[place],
        goal: goals[place],
        cards: hands[place].length,
        opened: openers.includes(place),
        playing: hands[place].length > 0 || place === out,
        skips: 0,
      })),
    };
  }
}
