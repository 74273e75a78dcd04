/**
 * The questions that a phone is asked about people: whether to approve a claim, and whether to take
 * back a person who was moved off this phone. Every screen uses the same sheets. Closing one only
 * postpones its question.
 */
/** @import {Sheet} from "../core/sheet.js" */
/** @import {Claim, OwnCircle, OwnToken} from "../types.js" */
import { h } from "../core/dom.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { heldIn, ownCircle, tokenOfAny } from "../phone/rooms.js";
import { actInCircle } from "./act.js";
import { noticeLine } from "./news.js";

/** @typedef {{key: string, label: string, sheet: Sheet}} Question */

/** The keys of the questions whose sheet was closed with no answer. @type {Set<string>} */
const putOff = new Set();

/**
 * Return the sheet for the first question in `circles` that has not been postponed, or null.
 * @param {(OwnCircle | null)[]} circles
 * @returns {Sheet | null}
 */
export function questionSheet(circles) {
  const question = circles.flatMap(questionsIn).find(({ key }) => !putOff.has(key));
  if (!question) return null;
  return { ...question.sheet, onclose: () => putOff.add(question.key), ignoresOutside: true };
}

/**
 * Return a button for each unanswered question in a circle, which reopens its sheet.
 * @param {OwnCircle | null} circle
 */
export function questionButtons(circle) {
  return questionsIn(circle).map(({ key, label }) =>
    button("plain", label, () => putOff.delete(key), { key }),
  );
}

/**
 * Approve or refuse a claim, as the claimed person if they are on this phone, or else as someone
 * who vouches for them.
 * @param {OwnCircle} circle
 * @param {Claim} claim
 * @param {boolean} approve
 */
export async function answerClaim(circle, { id, person, name, vouchers }, approve) {
  const token = tokenOfAny(circle, [person, ...vouchers.map((voucher) => voucher.id)]);
  await actInCircle(circle.id, token, "answer_member_claim", { claim_id: id, approve });
  const isStillOpen = ownCircle(circle.id)?.claims.some((claim) => claim.id === id);
  if (isStillOpen) notice(say("page.claim.being_asked", { name }));
}

/**
 * @param {OwnCircle | null} circle
 * @returns {Question[]}
 */
function questionsIn(circle) {
  if (!circle) return [];
  const isHere = (/** @type {number} */ person) => Boolean(tokenOfAny(circle, [person]));
  const claims = circle.claims
    .filter(({ id }) => !circle.tokens.some(({ claim }) => claim === id))
    // Once a voucher has agreed, only the claimed person is still asked.
    .filter(({ person, approved_by }) => !approved_by || isHere(person));
  const formers = heldIn(circle, "former").filter(({ person }) => !isHere(person.id));
  return [
    ...formers.map((former) => formerQuestion(circle, former)),
    ...claims.map((claim) => claimQuestion(circle, claim, isHere(claim.person))),
  ];
}

/**
 * Return the question of whether to approve a claim.
 * @param {OwnCircle} circle
 * @param {Claim} claim
 * @param {boolean} isOwn Whether the claimed person is on this phone.
 * @returns {Question}
 */
function claimQuestion(circle, claim, isOwn) {
  const { name, approved_by: by } = claim;
  const verdict = (/** @type {boolean} */ approve) => () => answerClaim(circle, claim, approve);
  const title = say("page.claim.title", { name });
  const body = [
    h("p", null, say(isOwn ? "page.claim.warning.own" : "page.claim.warning", { name })),
    by && h("p.callout", null, say("page.claim.approved.own", { by })),
  ];
  const actions = [
    button(isOwn ? "primary" : "plain", say("page.claim.refuse"), verdict(false)),
    button(isOwn ? "plain" : "primary", say("page.claim.allow"), verdict(true)),
  ];
  return { key: `${circle.id} ${claim.id}`, label: title, sheet: { title, body, actions } };
}

/**
 * @param {OwnCircle} circle
 * @param {OwnToken} former
 * @returns {Question}
 */
function formerQuestion({ id, notices }, { token, person }) {
  const cause = notices
    .filter((each) => each.person.id === person.id && ["let_in", "no_phone"].includes(each.kind))
    .at(-1);
  const label = say("page.former.take_back", { name: person.name });
  const accept = say(cause?.kind === "no_phone" ? "page.former.agree" : "page.former.accept");
  const sheet = {
    title: say("page.former.title", { name: person.name }),
    body: [
      cause && h("p.callout", null, noticeLine(cause)),
      h("p", null, say("page.former.about", { accept })),
    ],
    actions: [
      button("plain", accept, () => actInCircle(id, token, "accept_handover", {})),
      button("primary", label, () => actInCircle(id, token, "reclaim_member", {})),
    ],
  };
  return { key: `${token} ${cause?.at}`, label, sheet };
}
