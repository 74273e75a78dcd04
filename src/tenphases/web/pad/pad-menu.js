/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { h } from "../core/dom.js";
import { pads } from "../core/memory.js";
import { navigate } from "../core/screen.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { language, say } from "../core/words.js";
import { button, languageSwitch, oneLineForm, textBox, toggle } from "../parts/controls.js";
import { Invitation, showInvitation, TICKET_MARK } from "../parts/invitation.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function showPadMenu(page, { code, keeper }) {
  const path = `/p/${code}`;
  const invite = () =>
    showInvitation(
      say("page.pad.follow"),
      say("page.pad.follow.about"),
      new Invitation(path, code),
    );
  const handOver = async () => {
    const { ticket } = await page.call("POST", "/tickets");
    showInvitation(
      say("page.pad.hand_over"),
      say("page.pad.hand_over.about"),
      new Invitation(path + TICKET_MARK + ticket),
    );
  };
  const remove = async () => {
    const warning = h("p", null, say("page.delete_game.about"));
    if (!(await confirmed(say("page.delete_game.ask"), say("page.delete"), warning))) return;
    await page.call("DELETE", "");
    pads.update(code, { over: true, tokens: [] });
    navigate("/");
  };
  openSheet(() => ({
    title: say("page.pad.title", { code }),
    body: h(
      "div.menu",
      null,
      button("plain", say("page.pad.follow"), invite),
      keeper && button("plain", say("page.pad.players"), () => showPlayers(page)),
      keeper &&
        button("plain", say("page.pad.hand_over"), handOver, {
          disabled: page.outbox.letters.length > 0,
        }),
      h(
        "a.button.plain",
        { href: `/api/pads/${code}/export.csv?lang=${language}`, download: true },
        say("page.pad.export"),
      ),
      languageSwitch(),
      keeper && button("danger", say("page.delete_game"), remove),
    ),
  }));
}

/** @param {PadPage} page */
function showPlayers(page) {
  const late = { name: "" };
  const add = async () => {
    await page.call("POST", "/players", late);
    late.name = "";
  };
  openSheet(() => ({
    title: say("page.pad.players"),
    body: [
      h("p.aside", null, say("page.pad.players.about")),
      page.pad?.players.map(({ name, left }, seat) =>
        toggle(name, !left, (on) => page.call("PATCH", `/players/${seat}`, { playing: on })),
      ),
      oneLineForm(
        textBox(say("page.name"), late.name, (name) => Object.assign(late, { name })),
        say("page.add"),
        add,
      ),
    ],
  }));
}
