/** Tells those at home when the tunnel's link changes, since only they can pass the new one on. */
import { about } from "../core/api.js";
import { h } from "../core/dom.js";
import { Repeating } from "../core/repeating.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { shareBox } from "../parts/sharing.js";

/** In the tab's own storage, which outlasts a reload but is not kept for next Sunday's new link. */
const KEY = "tenphases.tunnel";

let link = "";
/** The link that the host knows of. */
let known = "";
let isTelling = false;
let isWatching = false;

/** @param {{isNew?: boolean}} [tunnel] A new one was started here, so its first link is no news. */
export function watchTunnel({ isNew = false } = {}) {
  known = "";
  withStorage((storage) => {
    if (!isNew) known = storage.getItem(KEY) ?? "";
  });
  if (!isWatching) new Repeating(refresh);
  isWatching = true;
}

async function refresh() {
  const { sharing, address } = await about();
  if (sharing !== "on" || !address) return;
  link = address;
  // A tunnel may give one name first with http:// and then with https://.
  if (!known || new URL(known).host === new URL(link).host) noteKnown();
  else if (!isTelling) {
    isTelling = true;
    openSheet(view, () => {
      isTelling = false;
      noteKnown();
    });
  }
}

function view() {
  const path = /^\/[tpc]\//.test(location.pathname) ? location.pathname : "/";
  return {
    title: say("page.sharing.changed"),
    body: [
      h("p", null, say("page.sharing.changed.about")),
      shareBox(say("page.link"), { url: link + path }),
    ],
    ignoresOutside: true, // it comes unasked, under a finger that was on its way to a card
  };
}

function noteKnown() {
  known = link;
  withStorage((storage) => storage.setItem(KEY, link));
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // Where storage is forbidden, the link is remembered until a reload.
  }
}
