/** Buttons for leaving a game in play, and for the host to continue it without a player. */
/** @import {Child} from "../core/dom.js" */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { ask, closeSheet, confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, buttonBeside } from "../parts/controls.js";
import { personName, staying, stays } from "./roster.js";

/**
 * Return a button with which one of this device's players leaves the game, or false if no other
 * person would remain.
 * @param {TableClient} client
 * @param {Table} table
 * @param {number} place
 * @param {boolean} [isBrief] Whether the button stands beside the player's name, and so gets a
 *   short label.
 * @returns {Child}
 */
export function leaveButton(client, table, place, isBrief) {
  const { id, name } = table.seats[place];
  const hasCompany = staying(table).some((seat) => seat.person !== null && seat.id !== id);
  const leave = async () => {
    const isAloneAfter = !canSpareOne(table);
    const withBot = { label: say("page.leave.bot"), value: { bot: true }, style: "plain" };
    const choices = isAloneAfter
      ? [
          withBot,
          { label: say("page.end_game"), value: { bot: false, end: true }, style: "danger" },
        ]
      : [{ label: say("page.leave.go_on"), value: { bot: false } }, withBot];
    const about = h("p", null, say(isAloneAfter ? "page.leave.one_left" : "page.leave.about"));
    const how = await ask(say("page.leave.ask", { name }), choices, about);
    if (!how) return;
    await client.leave(place, how);
    closeSheet();
  };
  if (!hasCompany || !stays(table, place) || !client.seats.includes(place)) return false;
  if (isBrief) return buttonBeside(name, "danger", say("page.leave.short"), leave);
  return button("danger", say("page.leave"), leave, { key: "leave" });
}

/**
 * Return the host's button to continue without a bot or an absent player, or false if not allowed.
 * @param {TableClient} client
 * @param {Table} table
 * @param {number} place
 * @param {boolean} [isBrief] Whether the button stands beside the player's name, and so gets a
 *   short label.
 * @returns {Child}
 */
export function leaveOutButton(client, table, place, isBrief) {
  const seat = table.seats[place];
  const isMissed = seat.person === null || (seat.away && !client.seats.includes(place));
  if (!isMissed || !client.may("host") || !stays(table, place) || !canSpareOne(table)) return false;
  const title = say("page.leave_out", { name: seat.name });
  const about = seat.person === null ? "page.leave_out.bot" : "page.leave_out.about";
  const leaveOut = async () => {
    const body = h("p", null, say(about, { name: personName(seat) }));
    if (!(await confirmed(title, say("page.leave_out.yes"), body))) return;
    await client.callAs("host", "go_on_without", { seat_id: seat.id });
    closeSheet();
  };
  if (isBrief) return buttonBeside(seat.name, "plain", say("page.leave_out.short"), leaveOut);
  return button("plain", title, leaveOut, { key: "leave out" });
}

/** @param {Table} table */
function canSpareOne(table) {
  return table.tie_break || staying(table).length > 2;
}
