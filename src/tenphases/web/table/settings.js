/** @import {Settings, Table} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */
import { say } from "../core/words.js";
import { segments, toggle } from "../parts/controls.js";

const PACES = ["slow", "normal", "fast"];
const TIMERS = [0, 30, 60, 120];

/**
 * Everyone sees the table's settings; the host changes them, in the lobby or in play.
 * @param {Sitting} sitting
 * @param {Table} table
 */
export function settingsFields(sitting, { settings, host, seats, status }) {
  /** @param {keyof Settings} name */
  const setter = (name) =>
    sitting.isHost
      ? (/** @type {unknown} */ value) =>
          sitting.call(host, "PATCH", "", { settings: { [name]: value } })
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
