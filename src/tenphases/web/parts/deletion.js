import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";

/** @param {{circle: string | null}} game A table or a pad. */
export function confirmDeletion({ circle }) {
  const warning = backend.reachesOtherDevices
    ? "page.delete_game.about"
    : "page.delete_game.about_here";
  return confirmed(say("page.delete_game.ask"), say("page.delete"), [
    h("p", null, say(warning)),
    circle && h("p", null, say("page.delete_game.in_circle")),
  ]);
}
