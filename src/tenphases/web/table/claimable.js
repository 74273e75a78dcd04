/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { call } from "../core/api.js";
import { say } from "../core/words.js";

/**
 * @param {TableClient} client
 * @param {Table} table
 * @returns {import("../parts/claims.js").Claimable}
 */
export function claimable(client, { code, seats, claims, handovers, circle }) {
  const numberOf = (/** @type {number} */ holder) => seats.findIndex(({ id }) => id === holder);
  return {
    kind: "seat",
    key: code,
    people: seats.filter(({ bot }) => !bot),
    own: client.seats.flatMap((seat) => seats[seat]?.id ?? []),
    note: circle ? say("page.claim.this_game_only") : undefined,
    claims: claims.map((each) => ({ ...each, holder: each.seat_id })),
    handovers: handovers
      .filter(({ until }) => 1000 * until > Date.now())
      .map((each) => ({ ...each, holder: each.seat_id })),
    show: (token) => call("show_table", { code }, token),
    claim: (seat) => call("claim_seat", { code, seat }),
    answer: ({ id, holder }, approve) =>
      client.call(numberOf(holder), "answer_claim", { claim_id: id, approve }),
    cancel: ({ id, token }) => call("cancel_claim", { code, claim_id: id }, token),
    reclaim: (token) => call("reclaim_seat", { code }, token),
  };
}
