/** @import {Table} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */
/** @import {Turn} from "./turn.js" */
import { isMuted } from "../core/chime.js";
import { h } from "../core/dom.js";
import { memory, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, languageSwitch, toggle } from "../parts/controls.js";
import { eventLine } from "../parts/events.js";
import { Invitation, showInvitation, TICKET_MARK } from "../parts/invitation.js";
import { settingsFields } from "./settings.js";

/**
 * @param {Sitting} sitting
 * @param {Turn | null} turn
 */
export function showMenu(sitting, turn) {
  const path = `/t/${sitting.code}`;
  const invite = () =>
    showInvitation(
      say("page.invite_watchers"),
      say("page.invite_watchers.about"),
      new Invitation(path, sitting.code),
    );
  const moveSeat = async () => {
    const { ticket } = await sitting.call(turn?.table.seat ?? null, "POST", "/tickets");
    showInvitation(
      say("page.move_seat"),
      say("page.move_seat.about"),
      new Invitation(path + TICKET_MARK + ticket),
    );
  };
  const arrange = () => {
    if (turn) turn.isArranging = true;
    closeSheet();
  };
  openSheet(() => {
    const { table } = sitting;
    if (table?.status !== "playing") return null;
    return {
      title: say("page.table_code", { code: table.code }),
      body: [
        h(
          "div.menu",
          null,
          turn && button("plain", say("page.arrange"), arrange),
          table.last_round && lookBackButton(table),
          button("plain", say("page.invite_watchers"), invite),
          turn && button("plain", say("page.move_seat"), moveSeat),
        ),
        toggle(say("page.sound"), !isMuted(), (on) => memory.set("muted", !on)),
        settingsFields(sitting, table),
        h("p.aside.keys", null, say("page.keys")),
        h(
          "div.menu",
          { key: "leaving" },
          button("plain", say("page.home"), () => navigate("/")),
          languageSwitch(),
          sitting.isHost && button("danger", say("page.end_game"), () => endGame(sitting, table)),
          deleteButton(sitting, table),
        ),
      ],
    };
  });
}

/** @param {Table} table */
export function lookBackButton({ code }) {
  return button("plain", say("page.look_back"), () => navigate(`/look-back?table=${code}`), {
    key: "look-back",
  });
}

/**
 * @param {Sitting} sitting
 * @param {Table} table
 */
export function deleteButton(sitting, { code, host }) {
  const remove = async () => {
    const warning = h("p", null, say("page.delete_game.about"));
    if (!(await confirmed(say("page.delete_game.ask"), say("page.delete"), warning))) return;
    await sitting.call(host, "DELETE", "");
    tables.update(code, { over: true, tokens: [] });
    navigate("/");
  };
  return sitting.isHost && button("danger", say("page.delete_game"), remove, { key: "delete" });
}

/**
 * @param {Sitting} sitting
 * @param {Table} table
 */
async function endGame(sitting, { host }) {
  const warning = h("p", null, say("page.end_game.about"));
  if (await confirmed(say("page.end_game.ask"), say("page.end_game"), warning)) {
    await sitting.call(host, "POST", "/end");
  }
}

/** @param {Sitting} sitting */
export async function showLog(sitting) {
  /** @type {Pick<Table, "events">} */
  const { events } = await sitting.call(null, "GET", "/log");
  const names = sitting.table?.seats.map(({ name }) => name) ?? [];
  const lines = events.map((event) => eventLine(event, names)).reverse();
  openSheet(() => ({
    title: say("page.log"),
    body: [h("p.aside", null, say("page.log.about")), h("ol.log", { reversed: true }, lines)],
  }));
}
