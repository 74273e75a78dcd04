/** The old phone's side of moving a whole phone: the link, and the news that it has been used. */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { backOneSheet, closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { sendUnsent } from "../pad/outbox.js";
import { button } from "../parts/controls.js";
import { Invitation } from "../parts/invitation.js";
import { PHONE_MARK } from "../parts/links.js";
import { takeSnapshot } from "../phone/snapshot.js";
import { Store } from "../phone/storage.js";
import { tokens } from "../phone/tokens.js";
import { unsent } from "../phone/unsent.js";
import { hasMoreThanSettings, notes } from "./copy.js";

const CHECK_EVERY_MS = 3000;

let timer = 0;

/** Make a link in place of any earlier one, and show it. */
export async function offerMove() {
  if (await check()) return;
  const title = say("page.phone.move");
  if (!hasMoreThanSettings(takeSnapshot()))
    return openSheet(() => ({ title, body: h("p", null, say("page.phone.nothing")) }));
  if (unsent.ids("rounds").length) await sendUnsent();
  if (unsent.ids("rounds").length) {
    const about = h("p", null, say("page.phone.unsent"));
    if (!(await confirmed(title, say("page.phone.move_anyway"), about))) return;
  }
  const replaces = notes.get("ticket");
  const { ticket } = await call("issue_phone_ticket", { ...takeSnapshot(), replaces });
  notes.set("ticket", ticket);
  const invitation = new Invitation(`/${PHONE_MARK}${ticket}`);
  openSheet(() => ({
    title,
    body:
      notes.get("ticket") === ticket
        ? [h("p", null, say("page.phone.move.about")), invitation.view()]
        : h("p.callout", { role: "alert" }, say("page.phone.expired")),
  }));
  awaitMove();
}

/** Ask after this phone's link until it has been used or has expired. */
export async function awaitMove() {
  if (!document.hidden) await check().catch(() => {});
  clearTimeout(timer);
  if (notes.get("ticket")) timer = setTimeout(awaitMove, CHECK_EVERY_MS);
}

/** Return true if the phone turns out to have moved. */
async function check() {
  const ticket = notes.get("ticket");
  if (!ticket) return false;
  const { state, moved } = await call("check_phone_ticket", { ticket });
  if (state === "waiting" || notes.get("ticket") !== ticket) return false;
  notes.set("ticket", null);
  redraw();
  if (state === "expired") return false;
  forget(moved);
  closeSheet();
  openSheet(() => ({
    title: say("page.phone.moved"),
    body: h("p", null, say("page.phone.moved.about")),
    actions: button("primary", say("page.done"), backOneSheet),
  }));
  return true;
}

/**
 * Forget the tokens that have moved, and whatever is cached with them.
 * @param {string[]} starts How each of them begins.
 */
function forget(starts) {
  const gone = tokens.all().filter(({ token }) => starts.some((start) => token.startsWith(start)));
  for (const { room, token } of gone) tokens.remove(room, token);
  const cached = new Store("cache.");
  for (const [key, value] of cached.entries()) {
    const written = JSON.stringify(value);
    if (!gone.some(({ token }) => written.includes(token))) continue;
    // By its names, a circle's page knows that this phone need not join again.
    cached.set(key, value.circle ? { names: value.names } : null);
  }
}
