/** Taking a move back. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { DOUBLE_TAP_MS } from "../core/taps.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { iconButton } from "../parts/icons.js";

const MOST_TRIES = 5;

/** True during an undo and just after it, so that a double tap takes back only one move. */
let isBusy = false;

/**
 * Return the Undo button.
 * @param {TableClient} client
 * @param {Table | undefined} own The table as seen by the seat that may take a move back.
 */
export function undoButton(client, own) {
  const tap = async () => {
    if (isBusy) return;
    if (!own?.can_undo) return notice(say("page.undo.nothing"));
    isBusy = true;
    const pause = new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
    try {
      if (await isWanted(own)) await undo(client, own);
    } finally {
      pause.then(() => {
        isBusy = false;
      });
    }
  };
  return iconButton("undo", say("page.undo"), tap, { "aria-disabled": !own?.can_undo });
}

/**
 * Return whether to go ahead with an undo. Undoing a draw marks the game as assisted for good, so
 * the player is asked to confirm unless it is marked already.
 * @param {Table} table
 */
async function isWanted({ events, seat, assisted }) {
  const isOwn = events.map((event) => event.seat === seat && event.kind !== "lost_turn");
  const undone = events.slice(Math.max(isOwn.lastIndexOf(true), 0));
  if (assisted || !undone.some(({ kind }) => kind === "draw")) return true;
  return confirmed(say("page.undo.ask"), say("page.undo"), h("p", null, say("page.undo.assisted")));
}

/**
 * Take back the seat's last move. If bots have moved since the tap, retry from the new position,
 * unless another person is playing.
 * @param {TableClient} client
 * @param {Table} table
 */
async function undo(client, { seat, ply }, tries = MOST_TRIES) {
  try {
    await client.call(seat, "undo_move", { ply });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "stale_ply") || tries === 1) throw error;
    const now = await client.call(seat, "show_table", {});
    if (now.seats.filter(({ bot }) => !bot).length > 1) throw error;
    await undo(client, now, tries - 1);
  }
}
