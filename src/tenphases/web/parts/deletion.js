import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";

/** Of a table or a pad. */
export function confirmDeletion() {
  const warning = host.reachesOtherDevices
    ? "page.delete_game.about"
    : "page.delete_game.about_here";
  return confirmed(say("page.delete_game.ask"), say("page.delete"), h("p", null, say(warning)));
}
