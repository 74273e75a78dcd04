/** @import {Seat, Settings, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { LONG_TIMER_SECONDS } from "../engine.js";
import { field, segments, select, toggle } from "../parts/controls.js";
import { companionFields } from "./people.js";
import { duration } from "./timer.js";

const PACES = ["slow", "normal", "fast"];
const TIMERS = [0, 30, 60, 120];
const LONG_TIMERS = [1, 4, 12, 24, 72, 168].map((hours) => hours * 3600);

/**
 * Everyone sees the table's settings; the host changes them, in the lobby or in play.
 * @param {TableClient} client
 * @param {Table} table
 */
export function settingsFields(client, table) {
  const { settings, seats, status } = table;
  const isHost = client.may("host");
  /** @param {keyof Settings} name */
  const setter = (name) =>
    isHost
      ? (/** @type {unknown} */ value) =>
          client.callAs("host", "change_table", { settings: { [name]: value } })
      : null;
  /** @type {[string, string][]} */
  const paces = PACES.map((pace) => [pace, say(`page.pace.${pace}`)]);
  const people = seats.filter(({ bot }) => !bot);
  const mayHaveCompany = status === "lobby" || people.length > 1;
  /** @param {Seat} seat The others are shown only those who have them. */
  const hintsFor = ({ id, name, hints }) => {
    const change = (/** @type {boolean} */ on) =>
      client.callAs("host", on ? "allow_hints" : "withdraw_hints", { seat_id: id });
    const field = toggle(say("page.hints_for", { name }), hints, isHost ? change : null);
    return (isHost || hints) && h("div.sub-setting", { key: `hints ${id}` }, field);
  };
  return [
    companionFields(client, table),
    segments(say("page.pace"), paces, settings.pace, setter("pace")),
    timerField(settings.timer, setter("timer")),
    mayHaveCompany && [
      toggle(say("page.allow_hints"), settings.hints, setter("hints")),
      !settings.hints && people.length > 1 && people.map(hintsFor),
      toggle(say("page.allow_undo"), settings.undo !== false, setter("undo")),
    ],
  ];
}

/**
 * @param {number} timer
 * @param {((seconds: number) => unknown) | null} change
 */
function timerField(timer, change) {
  const offered = new Set([...TIMERS, ...(backend.reachesOtherDevices ? LONG_TIMERS : []), timer]);
  /** @type {[string, string][]} */
  const options = [...offered].map((n) => [`${n}`, n ? duration(n, "long") : say("page.off")]);
  const label = say("page.timer");
  return field(label, [
    select(label, options, `${timer}`, change && ((seconds) => change(Number(seconds)))),
    timer >= LONG_TIMER_SECONDS && h("p.aside", null, say("page.timer.long")),
  ]);
}
