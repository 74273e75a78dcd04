/** The sheet behind "Play with friends": a circle, a new table, or someone else's. */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, myNameBox, oneLineForm, textBox } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { PHONE_MARK, phoneTicketIn, readLink } from "../parts/links.js";
import { circleList, inCircleOrApart, offerCircle } from "./circle-list.js";
import { hostScreen, hostTable } from "./new-game.js";

export function offerFriends() {
  const typed = { code: "" };
  const codeBox = () =>
    textBox(say("page.code_or_link"), typed.code, (code) => Object.assign(typed, { code }), {
      autocapitalize: "characters",
      spellcheck: "false",
      required: true,
    });
  const table = () => inCircleOrApart(hostTable);
  const screen = () => inCircleOrApart(hostScreen, "/screen");
  const isOnline = backend.reachesOtherDevices;
  openSheet(() => ({
    title: say(isOnline ? "page.door.friends" : "page.door.here"),
    body: [
      circleList(),
      field(say("page.friends.new"), oneLineForm(myNameBox(), say("page.friends.host"), table)),
      isOnline &&
        field(
          say("page.friends.invited"),
          oneLineForm(codeBox(), say("page.join"), () => join(typed.code), "plain"),
        ),
      h(
        "div.menu",
        null,
        isOnline && button("plain", [icon("screen"), say("page.screen.host")], screen),
        button("plain", [icon("circle"), say("page.circle.new")], offerCircle),
      ),
    ],
  }));
}

/** @param {string} text A room's code, or any of our links. */
async function join(text) {
  const phone = phoneTicketIn(text);
  if (phone) return navigate(`/${PHONE_MARK}${phone}`);
  const link = readLink(text);
  const typed = link?.code ?? text.trim().replaceAll("/", " ");
  const { kind, code } = await call("look_up_code", { typed });
  navigate(`/${kind[0]}/${code}${link?.fragment ?? ""}`);
}
