/**
 * Claims: this phone asks to take over a person who is on another phone or none, and waits for
 * approval.
 *
 * @typedef {object} Entrance A table or a circle in which a claim can be made.
 * @property {"seat" | "member"} kind
 * @property {string} room The table's code or the circle's id.
 * @property {Person[]} people The people who can be claimed, each with the id that `claim` takes.
 * @property {boolean} isInside Whether someone on this phone is in that table or circle already.
 * @property {(id: number) => Promise<{id: number, token: string}>} claim
 */
/** @import {OwnCircle, OwnToken, Person} from "../types.js" */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { refreshScreen } from "../core/repeating.js";
import { ask, closeSheet, openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { cache } from "../phone/cache.js";
import { circleOf, heldIn, ownCircle, tokenOfAny } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { answerClaim, questionButtons } from "./questions.js";
import { refreshCircle } from "./refresh.js";

/**
 * Return a button for each question that this phone has to answer, and for each of its pending
 * claims.
 * @param {OwnCircle | null} circle
 */
export function pendingButtons(circle) {
  const waiting = heldIn(circle, "waiting").map(({ token, person: { name } }) => {
    const show = () => showWaiting(circle?.id ?? "", token);
    return button("plain", say("page.claim.waiting", { name }), show, { key: token });
  });
  return [...questionButtons(circle), ...waiting];
}

/**
 * Return the buttons for pending questions and claims, or if there are none, one that makes a
 * claim.
 * @param {Entrance} entrance
 */
export function claimButtons(entrance) {
  const { kind, room, people, isInside } = entrance;
  const pending = pendingButtons(ownCircle(circleOf(room)));
  if (pending.length || !people.length || !backend.reachesOtherDevices) return pending;
  const label = say(isInside ? "page.claim.offer.too" : `page.claim.offer.${kind}`);
  return [button("plain", label, () => askWhoToClaim(entrance), { key: "claim" })];
}

/**
 * Claim a person for this phone. If someone on this phone can vouch for that person, approve the
 * claim at once; otherwise show who can.
 * @param {Entrance} entrance
 * @param {number} id
 */
export async function claimPerson({ room, claim }, id) {
  const made = await claim(id);
  tokens.add(room, made.token);
  await refreshCircle(circleOf(room));
  const circle = ownCircle(circleOf(room));
  const waiting = circle?.claims.find((each) => each.id === made.id);
  const vouchers = waiting?.vouchers.map((voucher) => voucher.id) ?? [];
  closeSheet();
  if (circle && waiting && tokenOfAny(circle, vouchers)) await answerClaim(circle, waiting, true);
  else showWaiting(circleOf(room), made.token);
  refreshScreen();
}

/** @param {Entrance} entrance */
async function askWhoToClaim(entrance) {
  const { people, isInside } = entrance;
  const choices = people.map(({ id, name }) => ({
    label: nameTag(name),
    value: id,
    style: "plain",
  }));
  const how = h("p", null, say(isInside ? "page.claim.how.too" : "page.claim.how"));
  const id = await ask(say(isInside ? "page.claim.whose" : "page.claim.which"), choices, how);
  if (id !== null) await claimPerson(entrance, id);
}

/**
 * Open a sheet that says who can approve this phone's claim. It closes once the claim is answered.
 * @param {string} id The circle's id.
 * @param {string} token The token that came with the claim.
 */
function showWaiting(id, token) {
  openSheet(() => {
    const circle = ownCircle(id);
    const held = heldIn(circle, "waiting").find((each) => each.token === token);
    const claim = circle?.claims.find((each) => each.id === held?.claim);
    if (!circle || !held || !claim) return null;
    return {
      title: say("page.claim.waiting", { name: claim.name }),
      body: h("div.stack", { role: "status" }, whoCanAnswer(claim)),
      actions: button("plain", say("page.claim.cancel"), () => cancel(circle, held)),
    };
  });
}

/** @param {import("../types.js").Claim} claim */
function whoCanAnswer({ vouchers, approved_by: by }) {
  if (by) return h("p", null, say("page.claim.approved", { by }));
  const names = listOf(
    vouchers.map(({ name }) => name),
    "disjunction",
  );
  const who = names ? say("page.claim.ask", { names }) : say("page.claim.ask.operator");
  return [h("p.callout", null, who), h("p", null, say("page.claim.ask.old_device"))];
}

/**
 * @param {OwnCircle} circle
 * @param {OwnToken} waiting
 */
async function cancel(circle, waiting) {
  await call(
    "cancel_member_claim",
    { code: circle.id, claim_id: waiting.claim ?? 0 },
    waiting.token,
  );
  // At once, or the next refresh would report the claim as turned down.
  const others = circle.tokens.filter(({ token }) => token !== waiting.token);
  const claims = circle.claims.filter(({ id }) => id !== waiting.claim);
  cache.update(circle.id, { circle: { ...circle, tokens: others, claims } });
  refreshScreen();
}
