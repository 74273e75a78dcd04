/** A seat that moved on another player's word: telling the table, and taking it back. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { call, isPassing } from "../core/api.js";
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { closeSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";

/**
 * Each device is told once, even if it was away at the time.
 * @param {TableClient} client
 * @param {Table} table
 */
export function handoverSheet(client, table) {
  const { told = 0, lost = {} } = tables.get(table.code);
  const [news] = table.handovers
    .filter(({ until, seat }) => until > told && !client.seats.includes(seat))
    .filter(({ seat_id }) => client.seats.length > 0 || seat_id in lost)
    .sort((a, b) => a.until - b.until);
  if (!news) return null;
  const { name } = table.seats[news.seat];
  const onclose = () => tables.update(table.code, { told: news.until });
  const isOurs = news.seat_id in lost;
  return {
    title: say("page.handover.title", { name }),
    body: h("p", null, say("page.handover.about", { by: news.approved_by })),
    actions: [
      button(isOurs ? "plain" : "primary", say("page.handover.fine"), onclose),
      isOurs && reclaimButtons(table),
    ],
    onclose,
  };
}

/** @param {Table} table */
export function reclaimButtons({ code, handovers, seats }) {
  const { lost = {} } = tables.get(code);
  return handovers
    .filter(({ seat_id }) => seat_id in lost)
    .map(({ seat, seat_id }) => {
      const label = say("page.handover.undo", { name: seats[seat].name });
      return button("primary", label, () => reclaim(code, seat_id), { key: `reclaim-${seat_id}` });
    });
}

/**
 * @param {string} code
 * @param {number} seatId
 */
async function reclaim(code, seatId) {
  const { [seatId]: token, ...others } = tables.get(code).lost ?? {};
  try {
    await call("reclaim_seat", { code }, token);
  } catch (error) {
    if (!isPassing(error)) tables.update(code, { lost: others });
    throw error;
  }
  tables.addToken(code, token);
  tables.update(code, { lost: others });
  closeSheet();
}
