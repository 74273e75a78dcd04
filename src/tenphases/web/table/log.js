/** The sheet that lists the current round's moves. It updates while it is open. */
/** @import {LoggedEvent, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { eventLine } from "../parts/events.js";

/**
 * Open the sheet that lists the round's moves, newest first.
 * @param {TableClient} client
 * @param {Table | null} ended The finished round's final state, if that is on the screen. Only its
 *   last turns are known.
 */
export async function showLog(client, ended) {
  /** @type {LoggedEvent[]} */
  let events = ended?.events ?? [];
  let askedAt = client.table?.ply;
  let isAsking = false;
  const load = async () => {
    [askedAt, isAsking] = [client.table?.ply, true];
    try {
      ({ events } = await client.call(null, "show_log", {}));
    } finally {
      isAsking = false;
    }
  };
  if (!ended) await load();
  openSheet(() => {
    const table = ended ?? client.table;
    if (table?.status !== "playing") return null;
    // A failure leaves what is known; the next move asks again.
    if (!ended && table.ply !== askedAt && !isAsking) load().then(redraw, () => {});
    const names = table.seats.map(({ name }) => name);
    const lines = events.map((event) => eventLine(event, names, table.melds)).reverse();
    return {
      title: say("page.log"),
      body: [h("p.aside", null, say("page.log.about")), h("ol.log", { reversed: true }, lines)],
    };
  });
}
