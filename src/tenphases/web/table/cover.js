/**
 * What is shown in place of the hand to a watcher, to a player who sits out, or on a shared device.
 */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { bigScreenButton } from "../big-screen/offer.js";
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { shortNames } from "../parts/short-names.js";
import { ownRequest } from "./joining.js";
import { seatClaimButtons } from "./people.js";
import { hostName, stays, whyIdle } from "./roster.js";

/**
 * Return the message and buttons that are shown in place of the hand.
 * @param {TableClient} client
 * @param {Table} table
 * @param {(seat: number) => void} uncover Shows the given seat's hand.
 */
export function insteadOfHand(client, table, uncover) {
  const { seats, playableSeats } = client;
  if (ownRequest(client, table) && !seats.length)
    return h("p", { role: "status" }, say("page.join.waiting", { name: hostName(table) }));
  if (!seats.length)
    return [
      h("p", null, say("page.watching")),
      seatClaimButtons(client, table),
      bigScreenButton(`/t/${table.code}`, false),
    ];
  const isIn = (/** @type {number} */ seat) => table.seats[seat].playing && stays(table, seat);
  const hidden = seats.filter((seat) => !playableSeats.includes(seat) && isIn(seat));
  const hiddenNames = listOf(hidden.map((seat) => table.seats[seat].name));
  const playing = playableSeats.filter((seat) => table.seats[seat].playing);
  const idle = `page.you_sit_out.${whyIdle(table, seats[0])}`;
  if (!playing.length) return h("p", null, say(hidden.length ? "page.hand_hidden" : idle));
  const instead = hiddenNames && say("page.hand_hidden.of", { names: hiddenNames });
  const onTurn = playing.find((seat) => seat === table.turn);
  if (onTurn === undefined) {
    const names = shortNames(table.seats.map(({ name }) => name));
    const peeks = playing.map((seat) =>
      button("plain", names[seat], () => uncover(seat), { key: seat }),
    );
    const words = h("p", null, instead && `${instead} `, say("page.cover.peek"));
    return [words, h("div.button-row", null, peeks)];
  }
  const { name } = table.seats[onTurn];
  return [
    h("p", null, instead || say("page.cover.pass", { name })),
    button("primary", say("page.cover.show", { name }), () => uncover(onTurn), {
      key: "show",
      class: { lit: true },
    }),
  ];
}
