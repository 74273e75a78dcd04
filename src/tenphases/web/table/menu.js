/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
/** @import {Turn} from "./turn.js" */

import { bigScreenButton } from "../big-screen/offer.js";
import { circleButton } from "../circle/from-game.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { isMuted } from "../core/sounds.js";
import { say } from "../core/words.js";
import { isCharacter } from "../parts/avatar.js";
import { button, languageSwitch, printSwitch, toggle } from "../parts/controls.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { showRules } from "../parts/rules-sheet.js";
import { showOwnLink } from "../people/moving.js";
import { own } from "../phone/own.js";
import { deleteTableButton, lookBackButton } from "./buttons.js";
import { joinRequestButtons } from "./joining.js";
import { leaveButton } from "./leaving.js";
import { missingSwitch } from "./nearest.js";
import { linkBackButton, seatClaimButtons } from "./people.js";
import { showPlayers } from "./players-sheet.js";
import { showRace } from "./race.js";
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
      say(client.table?.solo ? "page.invite_watchers.about" : "page.invite_watchers.or_join"),
      new Invitation(path, client.code),
    );
  const moveSeat = (/** @type {Table} */ { circle_id, seat }) =>
    showOwnLink(circle_id, client.tokenOf(seat) ?? undefined, path);
  const arrange = () => {
    if (turn) turn.isArranging = true;
    closeSheet();
  };
  openSheet(() => {
    const { table } = client;
    if (table?.status !== "playing") return null;
    // A seat whose hand is hidden has no turn, and can still be moved or left.
    const seated = turn?.table ?? (client.seats.length === 1 ? table : null);
    return {
      title: backend.reachesOtherDevices
        ? say("page.table_code", { code: table.code })
        : say("page.menu"),
      body: [
        h(
          "div.menu",
          null,
          joinRequestButtons(client, table),
          button("plain", say("page.rules"), () => showRules(table.rules), { key: "rules" }),
          button("plain", say("page.race"), () => showRace(client), { key: "race" }),
          turn && button("plain", say("page.arrange"), arrange, { key: "arrange" }),
          button("plain", say("page.home"), () => navigate("/"), { key: "home" }),
        ),
        toggle(say("page.sound"), !isMuted(), (on) => own.set("muted", !on)),
        printSwitch(),
        h(
          "div.menu",
          { key: "people" },
          backend.reachesOtherDevices && button("plain", say("page.invite_watchers"), invite),
          bigScreenButton(path, client.seats.length > 0),
          !table.solo &&
            button("plain", say("page.who_plays"), () => showPlayers(client), { key: "players" }),
          table.last_round && lookBackButton(table),
          circleButton(table, null),
          seated?.seats[seated.seat ?? 0].phone &&
            backend.reachesOtherDevices &&
            button("plain", say("page.move_seat"), () => moveSeat(seated)),
          linkBackButton(client, table),
          client.seats.length > 0 && seatClaimButtons(client, table),
        ),
        client.seats.length > 0 && missingSwitch(),
        (hasCompany(client, table) || table.seats.some(isCharacter)) && muteField(),
        client.seats.length > 0 && hasCompany(client, table) && backend.push?.field(),
        settingsFields(client, table),
        h("p.aside.keys", null, say("page.keys")),
        h(
          "div.menu",
          { key: "leaving" },
          languageSwitch(),
          seated && leaveButton(client, table, seated.seat ?? 0),
          client.may("end") && button("danger", say("page.end_game"), () => endGame(client, table)),
          deleteTableButton(client, table),
        ),
      ],
    };
  });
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
    await client.callAs("end", "end_game", {});
  }
}
