/** What the front page says and does in the pocket edition alone. */
import { h } from "../core/dom.js";
import { isAppleHomeScreenApp } from "../core/download.js";
import { SERVER_URL } from "../core/editions.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { showBackup } from "./backup.js";
import { causeOf } from "./connection.js";
import { recallTokens } from "./games.js";
import { changeRelease, offlineState } from "./offline.js";
import { python } from "./python.js";

let isStorageForbidden = false;

/** Whether the page was opened from an icon on the home screen. */
function isInstalled() {
  return isAppleHomeScreenApp || matchMedia("(display-mode: standalone)").matches;
}

export const pocketFront = {
  /** Someone who has only just come to the front page is in the middle of nothing. */
  async enter() {
    changeRelease().catch(() => {});
    const cause = await recallTokens().then(() => null, causeOf);
    isStorageForbidden = cause === "forbidden";
    if (cause === "failed") python.noteStorageLost();
  },

  links() {
    return button("plain", say("page.backup.title"), showBackup, { key: "backup" });
  },

  notes() {
    const isReady = offlineState === "ready";
    return h(
      "div.pocket-notes",
      null,
      isStorageForbidden && h("p.callout", { role: "alert" }, say("refusal.storage_forbidden")),
      h(
        "p.offline",
        { role: "status", class: { ready: isReady } },
        isReady && icon("check"),
        !python.failure && say(`page.pocket.offline.${offlineState}`),
      ),
      isReady && !isInstalled() && h("p", null, say("page.pocket.install")),
      !SERVER_URL && h("p", null, say("page.pocket.other_phones")),
    );
  },
};
