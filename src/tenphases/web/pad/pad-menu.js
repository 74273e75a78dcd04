/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */

import { CircleClient } from "../circle/client.js";
import { circleButton } from "../circle/from-game.js";
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { language, say } from "../core/words.js";
import { button, downloadButton, languageSwitch, printSwitch } from "../parts/controls.js";
import { confirmDeletion } from "../parts/deletion.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { TICKET_MARK } from "../parts/links.js";
import { cache } from "../phone/cache.js";
import { tokensFor } from "../phone/rooms.js";
import { showPlayers } from "./players-sheet.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function showPadMenu(page, { code, keeper, circle, winner, ended }) {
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
  const remove = async () => {
    if (!(await confirmDeletion({ circle }))) return;
    await page.call("delete_pad", {});
    cache.update(code, { gone: true });
    navigate("/");
  };
  const end = async () => {
    const about = h("p", null, say("page.pad.end.about"));
    if (!(await confirmed(say("page.end_game.ask_here"), say("page.end_game"), about))) return;
    await page.call("end_pad", {});
    closeSheet();
  };
  const client = !keeper && circle && tokensFor(circle).length ? new CircleClient(circle) : null;
  attempt(() => client?.load());
  const takeOver = async () => {
    const about = h("p", null, say("page.pad.take_over.about"));
    if (!(await confirmed(say("page.ticket.pad"), say("page.pad.take_over"), about))) return;
    await call("keep_circle_pad", { code }, client?.tokenOf(null));
    closeSheet();
    await page.refresh();
  };
  openSheet(() => ({
    title: backend.reachesOtherDevices ? say("page.pad.title", { code }) : say("page.door.pad"),
    body: [
      printSwitch(),
      page.outbox.shown.length > 0 && h("p.aside", null, say("page.pad.after_saving")),
      h(
        "div.menu",
        null,
        backend.reachesOtherDevices && button("plain", say("page.pad.follow"), invite),
        keeper && button("plain", say("page.pad.players"), () => showPlayers(page)),
        keeper &&
          backend.reachesOtherDevices &&
          button("plain", say("page.pad.hand_over"), handOver, {
            disabled: page.outbox.unsent.length > 0,
          }),
        downloadButton(say("page.pad.export"), "export_workbook", { code, lang: language }),
        circleButton("pad", { code, circle }, null),
        languageSwitch(),
        client?.isFounder && button("danger", say("page.pad.take_over"), takeOver, { key: "take" }),
        keeper &&
          winner === null &&
          !ended &&
          button("danger", say("page.end_game"), end, {
            key: "end",
            disabled: page.outbox.unsent.length > 0,
          }),
        keeper && button("danger", say("page.delete_game"), remove),
      ),
    ],
  }));
}
