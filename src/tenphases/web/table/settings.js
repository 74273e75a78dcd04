/** @import {Settings, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { say } from "../core/words.js";
import { segments, toggle } from "../parts/controls.js";

const PACES = ["slow", "normal", "fast"];
const TIMERS = [0, 30, 60, 120];

/**
 * Everyone sees the table's settings; the host changes them, in the lobby or in play.
 * @param {TableClient} client
 * @param {Table} table
 */
export function settingsFields(client, { settings, host, seats, status }) {
  /** @param {keyof Settings} name */
  const setter = (name) =>
    client.isHost
      ? (/** @type {unknown} */ value) =>
          client.call(host, "change_table", { settings: { [name]: value } })
      : null;
  /** @type {[string, string][]} */
  const paces = PACES.map((pace) => [pace, say(`page.pace.${pace}`)]);
  /** @type {[number, string][]} */
  const timers = TIMERS.map((n) => [n, n ? say("page.seconds", { count: n }) : say("page.off")]);
  const mayHaveCompany = status === "lobby" || seats.filter(({ bot }) => !bot).length > 1;
  return [
    segments(say("page.pace"), paces, settings.pace, setter("pace")),
    segments(say("page.timer"), timers, settings.timer, setter("timer")),
    mayHaveCompany && toggle(say("page.allow_hints"), settings.hints, setter("hints")),
  ];
}
