/** The front page's menu: past games and records, the language and the print, and this phone. */
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, languageSwitch, myNameBox, printSwitch } from "../parts/controls.js";
import { deletedButton } from "./deleted-list.js";
import { droppedButton, finishedButton, rememberedGames } from "./game-list.js";

export function showFrontMenu() {
  const move = async () => (await lazily(import("../server/moving-out.js"))).offerMove();
  openSheet(() => {
    const games = rememberedGames();
    return {
      title: say("page.menu"),
      body: [
        h("div.menu", null, finishedButton(games), languageSwitch("plain")),
        printSwitch(),
        field(say("page.your_name"), myNameBox()),
        h(
          "div.menu",
          { key: "more" },
          button("plain", say("page.open_record"), () => navigate("/look-back")),
          backend.reachesOtherDevices && button("plain", say("page.phone.move"), move),
          backend.front?.links(),
          droppedButton(games),
          deletedButton(),
        ),
      ],
    };
  });
}
