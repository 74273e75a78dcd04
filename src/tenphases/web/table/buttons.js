/** The buttons that a table's lobby, menu and ending share. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { navigate } from "../core/navigation.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { deleteButton } from "../parts/deletion.js";
import { lookBackPath } from "../parts/links.js";

/**
 * Return a button that opens the game's look-back page. For a player of a finished game it opens on
 * the review tab.
 * @param {Table} table
 */
export function lookBackButton({ code, seat, status }) {
  const tab = seat !== null && status === "finished" ? "review" : undefined;
  const open = () => navigate(lookBackPath(code, tab));
  return button("plain", say("page.look_back"), open, { key: "look-back" });
}

/**
 * @param {TableClient} client
 * @param {Table} table
 */
export function deleteTableButton(client, table) {
  const remove = () => client.callAs("delete", "delete_table", {});
  return client.may("delete") && deleteButton(table, remove);
}
