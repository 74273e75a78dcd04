/** Joining a circle: by its link, as a returning member, or by being added by a member. */
/** @import {Circle} from "../types.js" */
/** @import {CircleClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, myNameBox, oneLineForm } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { askName } from "../parts/name-sheet.js";
import { claimButtons, claimPerson } from "../people/claims.js";
import { askIfMember, isSameName } from "../people/namesake.js";
import { noticeLine } from "../people/news.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { heldIn } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/**
 * @param {CircleClient} client
 * @param {Circle} circle
 */
export function joiningPanel(client, circle) {
  const { held } = client;
  const isReturning = heldIn(held, "waiting").length + heldIn(held, "former").length > 0;
  return h(
    "section.panel",
    { key: "join" },
    h("h2", null, say(isReturning ? "page.circle.returning" : "page.circle.invited")),
    !isReturning && [
      welcome(client),
      oneLineForm(myNameBox(), say("page.circle.join"), () => join(client, circle)),
    ],
    claimButtons(client.entrance),
  );
}

/**
 * Return a paragraph that explains circles, or tells a former member why they are no longer in this
 * one.
 * @param {CircleClient} client
 */
function welcome({ id, held }) {
  const gone = heldIn(held, "departed").map(({ person }) => person.id);
  const why = held?.notices.filter(({ person }) => gone.includes(person.id)).at(-1);
  if (why) return h("p.callout", null, noticeLine(why), " ", say("page.circle.founder_undoes"));
  if (cache.get(id).names) return h("p.callout", null, say("page.circle.was_here"));
  return h("p.aside", null, say("page.circle.about"));
}

/**
 * Join the circle under the typed name. Someone who has played in it as a guest keeps that
 * identity.
 * @param {CircleClient} client
 * @param {Circle} circle
 */
async function join(client, { members, departed }) {
  const name = own.get("name") ?? "";
  const meant = await askIfMember(members, name, "self");
  if (!meant) return;
  if (meant.member !== null) return claimPerson(client.entrance, meant.member);
  const earlier = departed.find((each) => each.into === null && isSameName(each.name, name));
  if (earlier) {
    const about = h("p", null, say("page.circle.join_anew.about"));
    const title = say("page.circle.join_anew.ask", { name: earlier.name });
    if (!(await confirmed(title, say("page.circle.join_anew"), about))) return;
  }
  const guests = heldIn(client.held).map(({ person }) => person);
  const guest = guests.length > 1 ? guests.find((each) => isSameName(each.name, name)) : guests[0];
  await add(client, guest?.id ?? null, name, true);
}

/**
 * Add a member to the circle.
 * @param {CircleClient} client
 * @param {number | null} asker The person whose token to use.
 * @param {string} name
 * @param {boolean} phone Whether the new member gets a token, which is then stored on this device.
 */
async function add(client, asker, name, phone) {
  const keep = (/** @type {{token: string | null}} */ { token }) =>
    token && tokens.add(client.id, token);
  await client.call(asker, "add_member", { name, phone }, keep);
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
    askName({ title, about, action: say("page.add") }, (name) => add(client, null, name, isShared));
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
