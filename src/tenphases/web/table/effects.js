/**
 * Animations, announcements and sounds for changes at the table. The board is correct without them.
 */
/** @import {Table} from "../types.js" */
import { playCards, playTune } from "../core/sounds.js";
import { announce, notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { HAND_SIZE } from "../engine.js";
import { eventSentence } from "../parts/events.js";
import { celebrate, deal, fly, measureAnchors } from "./flight.js";
import { announceReactions } from "./reactions.js";

/** The most events that a freshly dealt round has: the card turned up, and a turn lost to it. */
const EVENTS_OF_A_DEAL = 2;

/**
 * @param {Table | null} old
 * @param {Table} table
 */
function eventsSince(old, table) {
  const unseen = old?.round === table.round ? table.event_count - old.event_count : 0;
  return unseen > 0 ? table.events.slice(-unseen) : [];
}

/**
 * Call `draw`, and then animate, announce and play sounds for what has changed since `old`.
 * @param {Table | null} old The table that is on the screen now.
 * @param {Table} table The table that `draw` will show.
 * @param {HTMLElement} frame
 * @param {() => void} draw
 */
export function drawWithEffects(old, table, frame, draw) {
  const events = eventsSince(old, table);
  const before = events.length ? measureAnchors(frame) : null;
  draw();

  const isOver = table.stage === "over";
  const isNewRound = old ? old.round !== table.round : table.event_count <= EVENTS_OF_A_DEAL;
  if (isNewRound && !isOver) {
    deal(measureAnchors(frame));
    playCards(HAND_SIZE);
  }
  if (old) announceReactions(old, table);
  const names = table.seats.map(({ name }) => name);
  const isUndone = old?.round === table.round && table.event_count < old.event_count;
  if (isUndone && table.ply > old.ply && table.turn !== null)
    notice(say("event.undo", { name: names[table.turn] }));
  if (!before) return;

  const after = measureAnchors(frame);
  fly(events, before, after);
  for (const event of events) announce(eventSentence(event, names, table.melds));
  const opening = events.find(({ kind }) => kind === "open");
  if (events.some(({ kind }) => kind !== "choose")) playCards(opening?.cards.length ?? 1);
  if (isOver && table.turn !== null) {
    celebrate(after.get(`seat-${table.turn}`), 36);
    playTune("out");
  } else if (opening) {
    celebrate(after.get(`groups-${opening.seat}`), 16);
    playTune("opening");
  }
}

/**
 * Tell the player by announcement, sound and vibration if their turn has just begun.
 * @param {Table | null} old
 * @param {Table} table
 * @param {number[]} seats This device's seats.
 */
export function tellOfTurn(old, table, seats) {
  if (table.turn === null || !seats.includes(table.turn) || table.stage === "play") return;
  const last = eventsSince(old, table).at(-1);
  const isNewTurn = old?.turn !== table.turn || old.round !== table.round;
  if (!isNewTurn && (!last || last.kind === "choose")) return;
  announce(say("page.your_turn"));
  playTune("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}
