/** The ways into a circle: by its link, as someone who is back, or added by a member. */
/** @import {Circle} from "../types.js" */
/** @import {CircleClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";
import { claimButtons, claimPerson } from "../parts/claims.js";
import { button, myNameBox, oneLineForm } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { askName } from "../parts/name-sheet.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { addToken } from "../phone/rooms.js";

/**
 * @param {CircleClient} client
 * @param {Circle} circle
 */
export function joiningPanel(client, circle) {
  const room = client.claimable;
  const { claim, lost = {}, names = [] } = cache.get(client.id);
  const isReturning = claim || Object.keys(lost).length > 0;
  return h(
    "section.panel",
    { key: "join" },
    h("h2", null, say(isReturning ? "page.circle.returning" : "page.circle.invited")),
    claim &&
      !circle.claims.find(({ id }) => id === claim.id)?.approved_by &&
      h("p.aside", null, say("page.circle.ask_someone")),
    !isReturning && [
      names.length
        ? h("p.callout", null, say("page.circle.was_here"))
        : h("p.aside", null, say("page.circle.about")),
      oneLineForm(myNameBox(), say("page.circle.join"), () => join(client, circle)),
    ],
    room && claimButtons(room),
  );
}

/**
 * A name that is here already most likely belongs to someone whose browser has forgotten.
 * @param {CircleClient} client
 * @param {Circle} circle
 */
async function join(client, circle) {
  const name = own.get("name") ?? "";
  const isAlike = new Intl.Collator(undefined, { sensitivity: "base" }).compare;
  const namesake = circle.members.find((member) => !isAlike(member.name, name.trim()));
  const room = client.claimable;
  if (namesake && room) {
    const isSame = await ask(say("page.circle.namesake", { name: namesake.name }), [
      { label: say("page.circle.namesake.other"), value: false, style: "plain" },
      { label: say("page.circle.namesake.same"), value: true },
    ]);
    if (isSame) await claimPerson(room, namesake.id);
    if (isSame !== false) return;
  }
  // A newcomer needs no news of who changed phones before they came.
  cache.update(client.id, { told: Math.max(0, ...circle.handovers.map(({ until }) => until)) });
  await add(client, name, true);
}

/**
 * @param {CircleClient} client
 * @param {string} name
 * @param {boolean} phone Whether they get a token, which then stays on this device.
 */
async function add(client, name, phone) {
  const keep = (/** @type {{token: string | null}} */ { token }) =>
    token && addToken(client.id, token);
  await client.call(null, "add_member", { name, phone }, keep);
}

/**
 * @param {CircleClient} client
 * @param {Circle} circle
 */
export function peopleButtons(client, circle) {
  const isShared = !backend.reachesOtherDevices;
  const title = say(isShared ? "page.add_player" : "page.circle.no_phone");
  const about = isShared ? undefined : say("page.circle.no_phone.about");
  const addHere = () =>
    askName({ title, about, action: say("page.add") }, (name) => add(client, name, isShared));
  const invite = () =>
    showInvitation(
      say("page.circle.invite"),
      say("page.circle.invite.about"),
      new Invitation(`/c/${circle.code}`),
    );
  return h(
    "div.button-row",
    null,
    !isShared && button("plain", [icon("friends"), say("page.circle.invite")], invite),
    button("plain", [icon("plus"), title], addHere, { key: "add" }),
  );
}
