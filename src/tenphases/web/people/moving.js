/**
 * Moving a person off their phone: to another one, by a link from them or from someone who vouches
 * for them, or to having no phone.
 */
/** @import {Person} from "../types.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { ask, closeSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { TICKET_MARK } from "../parts/links.js";
import { actInCircle } from "./act.js";

/**
 * Show a link that moves the token's own person, with all their games, to another phone.
 * @param {string} code The circle's id.
 * @param {string | undefined} token
 * @param {string} path The page that the link opens.
 */
export async function showOwnLink(code, token, path) {
  const { ticket } = await call("issue_member_ticket", { code }, token);
  const link = new Invitation(path + TICKET_MARK + ticket);
  showInvitation(say("page.move_seat"), say("page.move_seat.about"), link);
}

/**
 * Show a link that lets a person back in on another phone, issued by someone who vouches for them.
 * @param {string} code The circle's id.
 * @param {string | undefined} token The token of whoever vouches.
 * @param {string} path The page that the link opens.
 * @param {Person} person
 */
export async function showLinkBack(code, token, path, { id, name }) {
  const { ticket } = await call("issue_link_back", { code, member: id }, token);
  showInvitation(name, say("page.link_back.about"), new Invitation(path + TICKET_MARK + ticket));
}

/**
 * Ask whose phone a person will share from now on, and then change them to having none of their
 * own.
 * @param {string} id The circle's id.
 * @param {string | undefined} token The person's own token, or the founder's.
 * @param {Person} person
 * @param {Person[]} others The other people who have a phone.
 */
export async function dropPhone(id, token, { id: member, name }, others) {
  const choices = others.map((each) => ({
    label: nameTag(each.name),
    value: each.id,
    style: "plain",
  }));
  const about = h("p", null, say("page.drop_phone.about", { name }));
  const companion = await ask(say("page.drop_phone.whose", { name }), choices, about);
  if (companion === null) return;
  await actInCircle(id, token, "drop_phone", { member, companion });
  closeSheet();
}
