/**
 * The sheet about one member of a circle: their results, and the actions that this device may take.
 */
/** @import {Circle, Member} from "../types.js" */
/** @import {CircleClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { ask, closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { lookPicker } from "../parts/look-picker.js";
import { rename } from "../parts/name-sheet.js";
import { dropPhone, showLinkBack, showOwnLink } from "../people/moving.js";
import { tokenOfAny } from "../phone/rooms.js";
import { MemberResults } from "./member-results.js";

/**
 * @param {CircleClient} client
 * @param {number} id
 */
export function showMember(client, id) {
  const results = new MemberResults(client, id);
  openSheet(() => {
    const { circle, own, isFounder } = client;
    const member = circle?.members.find((each) => each.id === id);
    if (!circle || !member) return null;
    const { name, phone } = member;
    const isOwn = own.includes(id);
    const mayChange = isOwn || isFounder || (own.length > 0 && !phone);
    const isAnother = id !== circle.founder;
    const onServer = backend.reachesOtherDevices;
    const path = `/c/${circle.code}`;
    const voucher = !isOwn && onServer && tokenOfAny(client.held, member.vouchers);
    const phones = circle.members.filter((each) => each.phone && each !== member);
    const setName = (/** @type {string} */ name) =>
      client.call(id, "change_member", { member: id, name });
    const takenLooks = circle.members.filter((each) => each !== member).map(({ look }) => look);
    const setLook = (/** @type {number} */ look) =>
      client.call(id, "change_member", { member: id, look });
    const action = (/** @type {string} */ key, /** @type {() => unknown} */ act, style = "plain") =>
      button(style === "plain" ? style : "danger", say(key), act, { key });
    return {
      title: name,
      body: [
        results.view(circle, member),
        mayChange && h("h3", null, say("page.member.look")),
        mayChange && lookPicker(member.look, takenLooks, setLook),
        h(
          "div.menu",
          null,
          mayChange && action("page.member.rename", () => rename(name, setName)),
          isOwn &&
            onServer &&
            action("page.move_seat", () => showOwnLink(circle.id, client.tokenOf(id), path)),
          voucher && action("page.link_back", () => showLinkBack(circle.id, voucher, path, member)),
          (isOwn || isFounder) &&
            isAnother &&
            phone &&
            onServer &&
            action("page.drop_phone", () =>
              dropPhone(circle.id, client.tokenOf(id), member, phones),
            ),
          isFounder &&
            isAnother &&
            phone &&
            onServer &&
            action("page.member.promote", () => promote(client, member)),
          isFounder &&
            circle.members.length > 1 &&
            action("page.member.merge", () => merge(client, circle, member)),
          isAnother &&
            (isFounder || isOwn) &&
            action(
              isFounder ? "page.member.remove" : "page.member.leave",
              () => removePerson(client, member),
              "danger",
            ),
        ),
      ],
    };
  });
}

/**
 * @param {CircleClient} client
 * @param {Member} member
 */
async function promote(client, { id, name }) {
  const about = h("p", null, say("page.member.promote.about"));
  if (await confirmed(say("page.member.promote.ask", { name }), say("page.member.promote"), about))
    await client.call(null, "change_circle", { founder: id });
}

/**
 * @param {CircleClient} client
 * @param {Circle} circle
 * @param {Member} one
 */
async function merge(client, { members }, one) {
  const choice = (/** @type {Member} */ value) => ({
    label: [emblem(value.look), nameTag(value.name)],
    value,
    style: "plain",
  });
  const others = members.filter(({ id }) => id !== one.id).map(choice);
  const about = h("p", null, say("page.member.merge.about"));
  const other = await ask(say("page.member.merge.who", { name: one.name }), others, about);
  if (!other) return;
  const pair = [one, other].sort((a, b) => a.id - b.id);
  const withPhone = pair.filter(({ phone }) => phone);
  const warning = h("p", null, say("page.member.merge.final", { name: pair[0].name }));
  const stays =
    withPhone.length > 1 && backend.reachesOtherDevices
      ? await ask(say("page.member.merge.device"), pair.map(choice), warning)
      : (await confirmed(say("page.member.merge.ask"), say("page.member.merge"), warning)) &&
        (withPhone[0] ?? pair[0]);
  if (!stays) return;
  const member = stays === one ? other.id : one.id;
  await client.call(null, "merge_members", { member, into: stays.id });
  closeSheet();
}

/**
 * After a confirmation, remove a member or a guest if this device is the founder's, or else leave
 * the circle as that member.
 * @param {CircleClient} client
 * @param {import("../types.js").Person} person
 */
export async function removePerson(client, { id, name }) {
  const key = client.isFounder ? "remove" : "leave";
  const about = [
    h("p", null, say("page.member.remove.about")),
    client.isFounder && backend.reachesOtherDevices && h("p", null, say("page.member.remove.link")),
  ];
  if (await confirmed(say(`page.member.${key}.ask`, { name }), say(`page.member.${key}`), about))
    await client.call(client.isFounder ? null : id, "remove_member", { member: id });
}
