/** @import {Seat, Settings, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { LONG_TIMER_SECONDS } from "../engine.js";
import { field, segments, select, toggle } from "../parts/controls.js";
import { companionFields, companionsOf } from "./people.js";
import { duration } from "./timer.js";

const PACES = ["slow", "normal", "fast"];
const TIMERS = [0, 30, 60, 120];
const LONG_TIMERS = [1, 4, 12, 24, 72, 168].map((hours) => hours * 3600);

/**
 * Return the table's settings: as controls for the host, and in words for everyone else.
 * @param {TableClient} client
 * @param {Table} table
 */
export function settingsFields(client, table) {
  const { settings, seats, status } = table;
  const people = seats.filter(({ bot }) => !bot);
  const hasBot = seats.some(({ bot, stand_in }) => bot || stand_in);
  const mayHaveCompany = status === "lobby" || people.length > 1;
  if (!client.may("host")) return settingsInWords(client, table, hasBot, mayHaveCompany);

  /** @param {keyof Settings} name */
  const setter = (name) => (/** @type {unknown} */ value) =>
    client.callAs("host", "change_table", { settings: { [name]: value } });
  /** @type {[string, string][]} */
  const paces = PACES.map((pace) => [pace, say(`page.pace.${pace}`)]);
  /** @param {Seat} seat */
  const hintsFor = ({ id, name, hints }) => {
    const change = (/** @type {boolean} */ on) =>
      client.callAs("host", on ? "allow_hints" : "withdraw_hints", { seat_id: id });
    const field = toggle(say("page.hints_for", { name }), hints, change);
    return h("div.sub-setting", { key: `hints ${id}` }, field);
  };
  return [
    companionFields(client, table),
    hasBot && segments(say("page.pace"), paces, settings.pace, setter("pace")),
    timerField(settings.timer, setter("timer")),
    mayHaveCompany && [
      toggle(say("page.allow_hints"), settings.hints, setter("hints")),
      !settings.hints && people.length > 1 && people.map(hintsFor),
      toggle(say("page.allow_undo"), settings.undo !== false, setter("undo")),
    ],
  ];
}

/**
 * @param {TableClient} client
 * @param {Table} table
 * @param {boolean} hasBot
 * @param {boolean} mayHaveCompany
 */
function settingsInWords(client, table, hasBot, mayHaveCompany) {
  const { pace, timer, hints, undo } = table.settings;
  const helped = listOf(table.seats.filter((seat) => seat.hints).map(({ name }) => name));
  const lines = [
    ...companionsOf(client, table).map(({ label, name }) => [label, name]),
    hasBot && [say("page.pace"), say(`page.pace.${pace}`)],
    [say("page.timer"), timerName(timer)],
    mayHaveCompany && [
      say("page.hints"),
      hints ? say("page.hints.all") : helped || say("page.off"),
    ],
    mayHaveCompany && [say("page.allow_undo"), say(undo === false ? "page.off" : "page.on")],
  ];
  const items = lines.map((line) => line && [h("dt", null, line[0]), h("dd", null, line[1])]);
  return h("dl.settings", null, items);
}

/** @param {number} seconds */
function timerName(seconds) {
  return seconds ? duration(seconds, "long") : say("page.off");
}

/**
 * @param {number} timer
 * @param {(seconds: number) => unknown} change
 */
function timerField(timer, change) {
  const offered = new Set([...TIMERS, ...(backend.reachesOtherDevices ? LONG_TIMERS : []), timer]);
  /** @type {[string, string][]} */
  const options = [...offered].map((n) => [`${n}`, timerName(n)]);
  const label = say("page.timer");
  return field(label, [
    select(label, options, `${timer}`, (seconds) => change(Number(seconds))),
    timer >= LONG_TIMER_SECONDS && h("p.aside", null, say("page.timer.long")),
  ]);
}
