/** Asking for one's seat from a new device, and answering such a request. */
/** @import {Claim, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { call, isPassing } from "../core/api.js";
import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { tables } from "../core/memory.js";
import { ask } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { reclaimButtons } from "./handovers.js";

/** @param {Table} table */
export function claimButton(table) {
  if (!host.reachesOtherDevices) return null;
  const reclaiming = reclaimButtons(table);
  if (reclaiming.length) return reclaiming;
  const { claim } = tables.get(table.code);
  const pending = table.claims.find(({ id }) => id === claim?.id);
  if (pending?.approved_by) return h("p", { role: "status" }, approvalLine(table, pending));
  const isWaiting = Boolean(claim);
  const label = say(isWaiting ? "page.claim.waiting" : "page.claim.offer");
  return button("plain", label, () => askForSeat(table), { key: "claim", disabled: isWaiting });
}

/**
 * @param {Table} table
 * @param {Claim} claim
 */
function approvalLine({ seats }, { seat, approved_by }) {
  return say("page.claim.approved", { by: `${approved_by}`, name: seats[seat].name });
}

/** @param {Table} table */
async function askForSeat({ code, seats }) {
  const people = seats.filter(({ bot }) => !bot);
  const choices = people.map(({ id, name }) => ({
    label: nameTag(name),
    value: id,
    style: "plain",
  }));
  const seat = await ask(say("page.claim.which"), choices, h("p", null, say("page.claim.how")));
  if (seat === null) return;
  tables.update(code, { claim: await call("claim_seat", { code, seat }) });
}

/**
 * Once the request is no longer pending, its token either works or never will.
 * @param {Table} table
 */
export async function followClaim(table) {
  const { code } = table;
  const { claim } = tables.get(code);
  const isPending = (/** @type {Table} */ { claims }) => claims.some(({ id }) => id === claim?.id);
  // The table that came may be older than the request, so a fresh one has the last word.
  if (!claim || isPending(table) || isPending(await call("show_table", { code }))) return;
  try {
    await call("show_table", { code }, claim.token);
    tables.addToken(code, claim.token);
  } catch (error) {
    if (isPassing(error)) return;
    notice(say("page.claim.refused"));
  }
  tables.update(code, { claim: null });
}

/**
 * @param {TableClient} client
 * @param {Table} table
 */
export function claimSheet(client, table) {
  // Once someone has agreed, only the seat's owner is still asked.
  const claim = table.claims.find((each) => !each.approved_by || client.seats.includes(each.seat));
  if (!claim || !client.seats.length) return null;
  const { name } = table.seats[claim.seat];
  const isOwn = client.seats.includes(claim.seat);
  const answer = async (/** @type {boolean} */ approve) => {
    const after = await client.call(claim.seat, "answer_claim", { claim_id: claim.id, approve });
    const waiting = after.claims.find(({ id }) => id === claim.id);
    if (waiting) notice(approvalLine(after, waiting));
  };
  return {
    title: say("page.claim.title", { name }),
    body: [
      h("p", null, isOwn ? say("page.claim.warning_own") : say("page.claim.warning", { name })),
      claim.approved_by && h("p.callout", null, approvalLine(table, claim)),
    ],
    actions: [
      button(isOwn ? "primary" : "plain", say("page.claim.refuse"), () => answer(false)),
      button(isOwn ? "plain" : "primary", say("page.claim.allow"), () => answer(true)),
    ],
    onclose: () => answer(false),
  };
}
