/**
 * Asking for one's seat or membership from a new device, and answering such a request.
 *
 * @typedef {{id: number, holder: number, approved_by: string | null}} Claim
 * @typedef {object} Claimable A table or a circle, as far as claims go. People are named by id.
 * @property {"seat" | "member"} kind
 * @property {string} key Its code or id.
 * @property {{id: number, name: string}[]} people
 * @property {number[]} own
 * @property {string} [note] For whoever is about to ask.
 * @property {Claim[]} claims
 * @property {{holder: number, approved_by: string, until: number}[]} handovers
 * @property {(token?: string) => Promise<{claims: {id: number}[]}>} show
 * @property {(holder: number) => Promise<{id: number, token: string}>} claim
 * @property {(claim: Claim, approve: boolean) => Promise<{claims: Omit<Claim, "holder">[]}>} answer
 * @property {(claim: {id: number, token: string}) => Promise<unknown>} cancel
 * @property {(token: string) => Promise<unknown>} reclaim
 */
import { isPassing } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { ask, closeSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { cache } from "../phone/cache.js";
import { addClaim, addToken } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { button, nameTag } from "./controls.js";
import { nameIn, reclaimButtons } from "./handovers.js";

/** The claims whose sheet was closed with no answer. @type {Set<string>} */
const putOff = new Set();

/**
 * The ways to a person that this device has not got, and back to a request that was put off.
 * @param {Claimable} room
 */
export function claimButtons(room) {
  if (!backend.reachesOtherDevices) return null;
  const reopening = toAnswer(room).map((claim) =>
    button(
      "plain",
      say("page.claim.title", { name: nameIn(room, claim.holder) }),
      () => putOff.delete(`${room.key} ${claim.id}`),
      { key: `answer-${claim.id}` },
    ),
  );
  const reclaiming = reclaimButtons(room);
  return [reopening, reclaiming.length ? reclaiming : asking(room)];
}

/** @param {Claimable} room */
function asking(room) {
  const { claim } = cache.get(room.key);
  if (!claim) {
    const label = say(`page.claim.offer.${room.kind}${room.own.length ? "_too" : ""}`);
    const hasOthers = room.people.length > room.own.length;
    return hasOthers && button("plain", label, () => askWhoToClaim(room), { key: "claim" });
  }
  const pending = room.claims.find(({ id }) => id === claim.id);
  const cancel = async () => {
    cache.update(room.key, { claim: null });
    // It may have taken effect in that very moment, and then its token is the only one.
    await room.cancel(claim).catch((error) => {
      cache.update(room.key, { claim });
      throw error;
    });
    tokens.remove(room.key, claim.token);
  };
  return h(
    "div.claim-waiting",
    null,
    h(
      "p",
      { role: "status" },
      pending?.approved_by ? approvalLine(pending) : say("page.claim.waiting"),
    ),
    button("plain", say("page.claim.cancel"), cancel),
  );
}

/** @param {{approved_by: string | null}} claim */
function approvalLine({ approved_by }) {
  return say("page.claim.approved", { by: `${approved_by}` });
}

/** @param {Claimable} room */
async function askWhoToClaim(room) {
  const { kind, own } = room;
  const choices = room.people
    .filter(({ id }) => !own.includes(id))
    .map(({ id, name }) => ({ label: nameTag(name), value: id, style: "plain" }));
  const how = [
    h("p", null, say(own.length ? "page.claim.how.too" : `page.claim.how.${kind}`)),
    room.note && h("p.callout", null, room.note),
  ];
  const holder = await ask(
    say(own.length ? "page.claim.whose" : `page.claim.which.${kind}`),
    choices,
    how,
  );
  if (holder !== null) await claimPerson(room, holder);
}

/**
 * A device that holds someone here asks and agrees in one go.
 * @param {Claimable} room
 * @param {number} holder
 */
export async function claimPerson(room, holder) {
  const claim = await room.claim(holder);
  addClaim(room.key, claim);
  if (!room.own.length) return;
  closeSheet();
  await answer(room, { id: claim.id, holder, approved_by: null }, true);
}

/**
 * Once the request is no longer pending, its token either works or never will.
 * @param {Claimable} room
 * @returns {Promise<boolean>} Whether this device has gained the person.
 */
export async function followClaim(room) {
  const { key } = room;
  const { claim } = cache.get(key);
  const isPending = (/** @type {{claims: {id: number}[]}} */ { claims }) =>
    claims.some(({ id }) => id === claim?.id);
  // What came may be older than the request, so a fresh answer has the last word.
  if (!claim || isPending(room) || isPending(await room.show())) return false;
  const refusal = await room.show(claim.token).then(
    () => null,
    (error) => error,
  );
  if (isPassing(refusal)) return false;
  if (!refusal) addToken(key, claim.token);
  else if (cache.get(key).claim?.id === claim.id) notice(say(`page.claim.refused.${room.kind}`));
  cache.update(key, { claim: null });
  return !refusal;
}

/**
 * Once someone has agreed, only the claimed person is still asked.
 * @param {Claimable} room
 */
function toAnswer({ key, claims, own }) {
  const asked = claims.filter((each) => !each.approved_by || own.includes(each.holder));
  return own.length ? asked.filter(({ id }) => id !== cache.get(key).claim?.id) : [];
}

/**
 * @param {Claimable} room
 * @param {Claim} claim
 * @param {boolean} approve
 */
async function answer(room, claim, approve) {
  const waiting = (await room.answer(claim, approve)).claims.find(({ id }) => id === claim.id);
  if (waiting) notice(approvalLine(waiting));
}

/**
 * Only "No" refuses. Closing the sheet puts the question off.
 * @param {Claimable} room
 * @returns {import("../core/sheet.js").Sheet | null}
 */
export function claimSheet(room) {
  const claim = toAnswer(room).find(({ id }) => !putOff.has(`${room.key} ${id}`));
  if (!claim) return null;
  const name = nameIn(room, claim.holder);
  const isOwn = room.own.includes(claim.holder);
  const verdict = (/** @type {boolean} */ approve) => () => answer(room, claim, approve);
  return {
    title: say("page.claim.title", { name }),
    body: [
      h("p", null, say(`page.claim.warning.${isOwn ? "own" : room.kind}`, { name })),
      claim.approved_by && h("p.callout", null, approvalLine(claim)),
    ],
    actions: [
      button(isOwn ? "primary" : "plain", say("page.claim.refuse"), verdict(false)),
      button(isOwn ? "plain" : "primary", say("page.claim.allow"), verdict(true)),
    ],
    onclose: () => putOff.add(`${room.key} ${claim.id}`),
    ignoresOutside: true,
  };
}
