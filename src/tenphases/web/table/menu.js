/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
/** @import {Turn} from "./turn.js" */

import { circleButton } from "../circle/from-game.js";
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { isMuted } from "../core/sounds.js";
import { say } from "../core/words.js";
import { claimButtons } from "../parts/claims.js";
import { button, languageSwitch, printSwitch, toggle } from "../parts/controls.js";
import { confirmDeletion } from "../parts/deletion.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { TICKET_MARK } from "../parts/links.js";
import { showRules } from "../parts/rules-sheet.js";
import { findSeats } from "../parts/seats.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { refuseToken, tokensFor } from "../phone/rooms.js";
import { claimable } from "./claimable.js";
import { hasCompany, muteField } from "./reactions.js";
import { settingsFields } from "./settings.js";

/**
 * @param {TableClient} client
 * @param {Turn | null} turn
 */
export function showMenu(client, turn) {
  const path = `/t/${client.code}`;
  const invite = () =>
    showInvitation(
      say("page.invite_watchers"),
      say("page.invite_watchers.about"),
      new Invitation(path, client.code),
    );
  const moveSeat = async () => {
    const seat = turn?.table.seat ?? null;
    const { ticket } = await client.call(seat, "issue_seat_ticket", {});
    const isMember = tokensFor(turn?.table.circle ?? "").includes(client.tokenOf(seat) ?? "");
    showInvitation(
      say("page.move_seat"),
      say(isMember ? "page.member.move.about" : "page.move_seat.about"),
      new Invitation(path + TICKET_MARK + ticket),
    );
  };
  const arrange = () => {
    if (turn) turn.isArranging = true;
    closeSheet();
  };
  openSheet(() => {
    const { table } = client;
    if (table?.status !== "playing") return null;
    return {
      title: backend.reachesOtherDevices
        ? say("page.table_code", { code: table.code })
        : say("page.menu"),
      body: [
        h(
          "div.menu",
          null,
          button("plain", say("page.rules"), () => showRules(table.rules), { key: "rules" }),
          turn && button("plain", say("page.arrange"), arrange),
          table.last_round && lookBackButton(table),
          backend.reachesOtherDevices && button("plain", say("page.invite_watchers"), invite),
          turn && backend.reachesOtherDevices && button("plain", say("page.move_seat"), moveSeat),
          client.seats.length > 0 && claimButtons(claimable(client, table)),
        ),
        printSwitch(),
        toggle(say("page.sound"), !isMuted(), (on) => own.set("muted", !on)),
        client.seats.length > 0 && hasCompany(client, table) && backend.push?.field(),
        hasCompany(client, table) && muteField(),
        settingsFields(client, table),
        h("p.aside.keys", null, say("page.keys")),
        h(
          "div.menu",
          { key: "leaving" },
          button("plain", say("page.home"), () => navigate("/")),
          circleButton("table", table, null),
          languageSwitch(),
          turn &&
            table.seats.filter(({ bot }) => !bot).length > 1 &&
            button("danger", say("page.leave"), () => leave(client, turn.table), { key: "leave" }),
          client.isHost && button("danger", say("page.end_game"), () => endGame(client, table)),
          deleteButton(client, table),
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
 * @param {TableClient} client
 * @param {Table} table
 */
export function deleteButton(client, table) {
  const remove = async () => {
    if (!(await confirmDeletion(table))) return;
    // The front page would have found the rematch through this game.
    if (table.rematch) await findSeats("table", table.rematch);
    await client.call(table.owner, "delete_table", {});
    cache.update(table.code, { gone: true });
    navigate("/");
  };
  const mayDelete = client.isOwner && !table.handovers.some(({ seat }) => seat === table.owner);
  return mayDelete && button("danger", say("page.delete_game"), remove, { key: "delete" });
}

/**
 * @param {TableClient} client
 * @param {Table} table
 */
async function endGame(client, table) {
  const isDaily = table.solo?.game === "daily";
  const warning = h("p", null, say(isDaily ? "page.daily.end" : "page.end_game.about"));
  if (
    await confirmed(
      say(
        backend.reachesOtherDevices && !table.solo ? "page.end_game.ask" : "page.end_game.ask_here",
      ),
      say("page.end_game"),
      warning,
    )
  ) {
    await client.call(table.host, "end_game", {});
  }
}

/**
 * @param {TableClient} client
 * @param {Table} table As the seat that leaves sees it.
 */
async function leave(client, { code, seat, seats }) {
  const title = say("page.leave.ask", { name: seats[seat ?? 0].name });
  if (!(await confirmed(title, say("page.leave"), h("p", null, say("page.leave.about"))))) return;
  const token = client.tokenOf(seat);
  const isShared = client.seats.length > 1;
  await call("leave_game", { code }, token);
  cache.update(code, { covered: isShared });
  refuseToken(code, token);
  if (isShared) closeSheet();
  else navigate("/");
}
