/** @import {Child} from "../core/dom.js" */
/** @import {PadPage} from "./pad-page.js" */

import { bigScreenButton } from "../big-screen/offer.js";
import { circleButton } from "../circle/from-game.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { language, say } from "../core/words.js";
import { button, downloadButton, languageSwitch, printSwitch } from "../parts/controls.js";
import { deleteButton } from "../parts/deletion.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { TICKET_MARK } from "../parts/links.js";
import { pendingButtons } from "../people/claims.js";
import { greyedOutIf, offlineNote } from "./greyed-out.js";
import { strandRounds } from "./outbox.js";
import { showPlayers } from "./players-sheet.js";
import { removedRoundsButton } from "./removed-rounds.js";

/** @param {PadPage} page */
export function showPadMenu(page) {
  const { code } = page;
  const path = `/p/${code}`;
  const invite = () =>
    showInvitation(
      say("page.pad.follow"),
      say("page.pad.follow.about"),
      new Invitation(path, code),
    );
  const handOver = async () => {
    const { ticket } = await page.call("issue_pad_ticket", {});
    showInvitation(
      say("page.pad.hand_over"),
      say("page.pad.hand_over.about"),
      new Invitation(path + TICKET_MARK + ticket),
    );
  };
  const end = async () => {
    const about = h("p", null, say("page.pad.end.about"));
    if (!(await confirmed(say("page.end_game.ask_here"), say("page.end_game"), about))) return;
    await page.call("end_pad", {});
    closeSheet();
  };
  const takeOver = async () => {
    const about = h("p", null, say("page.pad.take_over.about"));
    if (!(await confirmed(say("page.ticket.pad"), say("page.pad.take_over"), about))) return;
    strandRounds(code);
    await page.call("keep_circle_pad", {});
    closeSheet();
    await page.access.refresh();
  };
  openSheet(() => {
    const { pad } = page;
    if (!pad) return null;
    const { keeper, powers, winner, ended } = pad;
    const online = (/** @type {Child} */ part) => greyedOutIf(page.isOffline, part);
    const onceSaved = (/** @type {Child} */ part) =>
      greyedOutIf(page.isOffline || page.outbox.unsent.length > 0, part);
    return {
      title: backend.reachesOtherDevices ? say("page.pad.title", { code }) : say("page.door.pad"),
      body: [
        !keeper &&
          h("p.aside", { key: "keeper" }, say("page.pad.kept_by", { name: pad.kept_by.name })),
        page.isOffline
          ? offlineNote()
          : page.outbox.shown.length > 0 && h("p.aside", null, say("page.pad.after_saving")),
        h(
          "div.menu",
          null,
          keeper && button("plain", say("page.pad.players"), () => showPlayers(page)),
          backend.reachesOtherDevices &&
            online([
              button("plain", say("page.pad.follow"), invite),
              bigScreenButton(path, keeper),
            ]),
          keeper &&
            backend.reachesOtherDevices &&
            onceSaved(button("plain", say("page.pad.hand_over"), handOver)),
          onceSaved(
            downloadButton(say("page.pad.export"), "export_workbook", { code, lang: language }),
          ),
          onceSaved(removedRoundsButton(page, pad)),
          online([circleButton(pad, null), pendingButtons(page.access.circle)]),
        ),
        printSwitch(),
        h(
          "div.menu",
          { key: "ending" },
          languageSwitch(),
          powers.includes("take_over") &&
            online(button("danger", say("page.pad.take_over"), takeOver, { key: "take" })),
          powers.includes("end") &&
            winner === null &&
            !ended &&
            onceSaved(button("danger", say("page.end_game"), end, { key: "end" })),
          powers.includes("delete") && online(deleteButton(pad, () => page.call("delete_pad", {}))),
        ),
      ],
    };
  });
}
