/**
 * Lists that only a circle's founder sees: its guests, and the members and games that can be
 * restored.
 */
/** @import {CircleClient} from "./client.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { actionList, button } from "../parts/controls.js";
import { restoreRow, summaryLine } from "../parts/deletion.js";
import { removePerson } from "./member-sheet.js";

/**
 * Return buttons that open the list of guests and the list of things to restore, if not empty.
 * @param {CircleClient} client
 */
export function founderButtons(client) {
  const lists = { guests: guestRows, restorable: restorableRows };
  return Object.entries(lists).map(([key, rowsOf]) => {
    const title = say(`page.circle.${key}`);
    const show = () =>
      openSheet(() => {
        const rows = rowsOf(client);
        const body = [h("p.aside", null, say(`page.circle.${key}.about`)), actionList(rows)];
        return rows.length && client.isFounder ? { title, body } : null;
      });
    return rowsOf(client).length > 0 && button("plain", title, show, { key });
  });
}

/** @param {CircleClient} client */
function guestRows(client) {
  return (client.circle?.guests ?? []).map((guest) => ({
    key: guest.id,
    title: guest.name,
    label: say("page.remove"),
    act: () => removePerson(client, guest),
  }));
}

/** @param {CircleClient} client */
function restorableRows(client) {
  const { departed = [], deleted_games = [], members = [] } = client.circle ?? {};
  const people = departed.map(({ id, name, into }) => {
    const other = members.find((member) => member.id === into);
    const about = other
      ? say("page.circle.merged", { name: other.name })
      : say("page.circle.departed");
    return restoreRow(id, name, about, () => client.call(null, "restore_member", { member: id }));
  });
  const games = deleted_games.map((game) => {
    const { code, kind, players } = game;
    const restore = async () => {
      await call(kind === "pad" ? "restore_pad" : "restore_table", { code }, client.tokenOf(null));
      await client.load();
    };
    return restoreRow(code, listOf(players.map(({ name }) => name)), summaryLine(game), restore);
  });
  return [...people, ...games];
}
