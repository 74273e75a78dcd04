/** What the front page says and does in the pocket edition alone. */
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { say } from "../core/words.js";
import { rememberedGames } from "../front/game-list.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { findSeats } from "../parts/seats.js";
import { showBackup } from "./backup.js";
import { recallGames } from "./games.js";
import { changeRelease, offlineState } from "./offline.js";
import { python } from "./python.js";

let isStorageForbidden = false;

/** Those last played in an earlier release were stored with no summary. */
async function summarizeOldGames() {
  for (const { kind, code } of rememberedGames().filter(({ summary }) => !summary)) {
    if (!document.querySelector("front-page")) return; // Python is needed for a game
    await findSeats(kind, code);
    redraw();
  }
}

export const pocketFront = {
  /** Someone who has only just come to the front page is in the middle of nothing. */
  async enter() {
    changeRelease().catch(() => {});
    isStorageForbidden = await recallGames().then(
      () => false,
      () => true,
    );
    python.ready.then(summarizeOldGames).catch(() => {});
  },

  links() {
    return button("quiet", say("page.backup.title"), showBackup, { key: "backup" });
  },

  notes() {
    const isReady = offlineState === "ready";
    return h(
      "div.pocket-notes",
      null,
      isStorageForbidden && h("p.callout", { role: "alert" }, say("refusal.storage_failed")),
      h(
        "p.offline",
        { role: "status", class: { ready: isReady } },
        isReady && icon("check"),
        !python.failure && say(`page.pocket.offline.${offlineState}`),
      ),
      h("p", null, say("page.pocket.other_phones")),
    );
  },
};
