/** The round's moves. The sheet follows the game while it is open. */
/** @import {LoggedEvent} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { eventLine } from "../parts/events.js";

/** @param {TableClient} client */
export async function showLog(client) {
  /** @type {LoggedEvent[]} */
  let events = [];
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
  await load();
  openSheet(() => {
    const { table } = client;
    if (table?.status !== "playing") return null;
    // A failure leaves what is known; the next move asks again.
    if (table.ply !== askedAt && !isAsking) load().then(redraw, () => {});
    const names = table.seats.map(({ name }) => name);
    const lines = events.map((event) => eventLine(event, names, table.melds)).reverse();
    return {
      title: say("page.log"),
      body: [h("p.aside", null, say("page.log.about")), h("ol.log", { reversed: true }, lines)],
    };
  });
}
