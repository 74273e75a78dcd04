/** @import {CircleClient} from "./client.js" */

import { bigScreenButton } from "../big-screen/offer.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button, languageSwitch, printSwitch } from "../parts/controls.js";
import { askName } from "../parts/name-sheet.js";
import { claimButtons } from "../people/claims.js";
import { founderButtons } from "./founder.js";

/** @param {CircleClient} client */
export function showCircleMenu(client) {
  openSheet(() => {
    const { circle, isFounder, own } = client;
    if (!circle || client.isMissing) return null;
    const rename = () =>
      askName(
        { title: say("page.circle.name"), name: circle.name, action: say("page.save") },
        (name) => client.call(null, "change_circle", { name }),
      );
    return {
      title: say("page.menu"),
      body: [
        h(
          "div.menu",
          null,
          bigScreenButton(`/c/${circle.code}`, own.length > 0),
          own.length > 0 && claimButtons(client.entrance),
          isFounder && founderButtons(client),
          isFounder && button("plain", say("page.circle.rename"), rename, { key: "rename" }),
          isFounder &&
            backend.reachesOtherDevices &&
            button("plain", say("page.circle.new_link"), () => replaceLink(client), {
              key: "link",
            }),
        ),
        !isFounder &&
          circle.founder === circle.screen &&
          h("p.aside", null, say("page.circle.run_by_screen")),
        own.length > 0 && backend.push?.field(),
        printSwitch(),
        h(
          "div.menu",
          { key: "ending" },
          languageSwitch(),
          isFounder &&
            button("danger", say("page.circle.delete"), () => remove(client), { key: "delete" }),
        ),
      ],
    };
  });
}

/** @param {CircleClient} client */
async function replaceLink(client) {
  const about = h("p", null, say("page.circle.new_link.about"));
  if (!(await confirmed(say("page.circle.new_link.ask"), say("page.circle.new_link"), about)))
    return;
  await client.call(null, "replace_link", {});
  closeSheet();
  notice(say("page.circle.new_link.done"));
}

/** @param {CircleClient} client */
async function remove(client) {
  const about = h("p", null, say("page.circle.delete.about"));
  if (!(await confirmed(say("page.circle.delete.ask"), say("page.delete"), about))) return;
  await client.call(null, "delete_circle", {});
  navigate("/");
}
