/** Showing the turn timer, and telling a player that a bot moved for them when it ran out. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { language, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { cache } from "../phone/cache.js";

/** Each unit of time, with its length in seconds and the shortest duration that is shown in it. */
const UNITS = /** @type {const} */ ([
  ["day", 86_400, 86_400],
  ["hour", 3600, 3600],
  ["minute", 60, 120],
  ["second", 1, 0],
]);

/**
 * @param {number} seconds
 * @param {"long" | "narrow"} unitDisplay
 */
export function duration(seconds, unitDisplay) {
  const [unit, size] = UNITS.find(([, , from]) => seconds >= from) ?? UNITS[3];
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay });
  return format.format(Math.round(seconds / size));
}

/** @param {TableClient} client */
export function clock({ secondsLeft: seconds }) {
  if (seconds === null) return null;
  const left = seconds > 120 ? duration(seconds, "narrow") : seconds;
  return h("span.clock", { role: "timer", class: { late: seconds <= 10 } }, left);
}

/**
 * Return the timer of this device's turn, or null if none is running. It goes in sheets that open
 * by themselves and cover the board's timer.
 * @param {TableClient} client
 * @param {Table} table
 */
export function ownClock(client, { turn, seats, time_left }) {
  if (turn === null || time_left === null || !client.playableSeats.includes(turn)) return null;
  const { name, stand_in } = seats[turn];
  const whose = client.isShared ? say("page.turn_for", { name }) : say("page.your_turn");
  const words = stand_in ? say("page.step.take_back") : whose;
  return h("p.callout.whole-row.own-clock", { key: "clock" }, words, clock(client));
}

/**
 * Return a sheet telling a player on this device that their turn timed out, or null. It stays until
 * it is dismissed, since the player was not looking when that happened.
 * @param {TableClient} client
 * @param {Table} table
 */
export function timeoutSheet(client, table) {
  const { code, seats, status } = table;
  const { timeouts: told = {} } = cache.get(code);
  const own = client.seats.flatMap((seat) => seats[seat] ?? []);
  const late = status === "playing" && own.find(({ id, timeouts }) => timeouts > (told[id] ?? 0));
  if (!late) return null;
  const onclose = () => cache.update(code, { timeouts: { ...told, [late.id]: late.timeouts } });
  return {
    title: say("page.timed_out.title", { name: late.name }),
    body: h("p", null, say("page.timed_out", { count: late.timeouts })),
    actions: [
      ownClock(client, table),
      button("primary", say("page.timed_out.fine"), onclose, { "data-first-focus": true }),
    ],
    onclose,
  };
}

/**
 * Reset the stored count of timeouts that a player was told of, once the table's own count has
 * dropped because they moved.
 * @param {Table} table
 */
export function forgetTimeouts({ code, seats }) {
  const { timeouts: told = {} } = cache.get(code);
  const lower = seats.filter(({ id, timeouts }) => timeouts < (told[id] ?? 0));
  const counts = Object.fromEntries(lower.map(({ id }) => [id, 0]));
  if (lower.length) cache.update(code, { timeouts: { ...told, ...counts } });
}
