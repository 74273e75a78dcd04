/** Controls for moving the people at a table from one phone to another. */
/** @import {Seat, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, nameTag, select } from "../parts/controls.js";
import { claimButtons } from "../people/claims.js";
import { dropPhone, showLinkBack } from "../people/moving.js";
import { tokenOfAny } from "../phone/rooms.js";

/**
 * Return a button with which this phone claims someone's seat, or buttons that reopen any pending
 * claims and questions.
 * @param {TableClient} client
 * @param {Table} table
 */
export function seatClaimButtons(client, table) {
  return claimButtons(seatEntrance(client, table));
}

/**
 * Return the table's players whom this phone could claim, and the call that does it.
 * @param {TableClient} client
 * @param {Table} table
 * @returns {import("../people/claims.js").Entrance}
 */
export function seatEntrance(client, { code, seats }) {
  return {
    kind: "seat",
    room: code,
    people: seats.filter(({ person }, seat) => person !== null && !client.seats.includes(seat)),
    isInside: client.seats.length > 0,
    claim: (seat) => call("claim_seat", { code, seat }),
  };
}

/**
 * Return a button that makes a link to let a player back in on another phone, or false if this
 * phone can vouch for no player.
 * @param {TableClient} client
 * @param {Table} table
 */
export function linkBackButton(client, { code, circle_id, seats, vouchers }) {
  const { circle } = client.access;
  const choices = seats.flatMap((seat, place) => {
    const token = !tokenOfAny(circle, [seat.person]) && tokenOfAny(circle, vouchers[place]);
    return token ? { label: nameTag(seat.name), value: { seat, token }, style: "plain" } : [];
  });
  const send = async () => {
    const chosen = await ask(say("page.link_back.who"), choices);
    if (chosen) await showLinkBack(circle_id, chosen.token, `/t/${code}`, personAt(chosen.seat));
  };
  const isOffered = backend.reachesOtherDevices && choices.length > 0;
  return isOffered && button("plain", say("page.link_back"), send, { key: "link-back" });
}

/**
 * Return a button that changes a player to having no phone of their own, so that they share someone
 * else's. It is offered to that player, and to the circle's founder while the player is away.
 * @param {TableClient} client
 * @param {Table} table
 * @param {Seat} seat
 */
export function dropPhoneButton(client, { circle_id, founder, seats }, seat) {
  const { person, phone, away } = seat;
  const token = tokenOfAny(client.access.circle, [person, away ? founder : null]);
  const others = seats.filter((each) => each.phone && each.person !== person).map(personAt);
  const isPossible = token && phone && person !== founder && others.length > 0;
  const drop = () => dropPhone(circle_id, token, personAt(seat), others);
  return isPossible && backend.reachesOtherDevices && button("plain", say("page.drop_phone"), drop);
}

/**
 * Return, for each player who has no phone, their companion: the person whose phone they play on.
 * @param {TableClient} client
 * @param {Table} table
 */
export function companionsOf(client, { seats }) {
  const known = [...phonesAt(seats), ...(client.access.circle?.members ?? [])];
  const shared = seats.filter(({ person, phone }) => person !== null && !phone);
  return (backend.reachesOtherDevices ? shared : []).map(({ id, name, companion }) => ({
    seat_id: id,
    label: say("page.companion", { name }),
    id: companion,
    name: known.find((each) => each.id === companion)?.name ?? "—",
  }));
}

/**
 * Return a drop-down for each player who has no phone, in which the host picks whose phone they
 * use.
 * @param {TableClient} client
 * @param {Table} table
 */
export function companionFields(client, table) {
  return companionsOf(client, table).map(({ seat_id, label, ...chosen }) => {
    const people = [...phonesAt(table.seats), chosen];
    const options = new Map(people.map(({ id, name }) => [`${id}`, name]));
    const choose = (/** @type {string} */ person) =>
      client.callAs("host", "change_companion", { seat_id, person: Number(person) });
    return field(label, select(label, [...options], `${chosen.id}`, choose));
  });
}

/** @param {Seat[]} seats */
function phonesAt(seats) {
  return seats.filter(({ phone }) => phone).map(personAt);
}

/** @param {Seat} seat */
function personAt({ person, name }) {
  return { id: person ?? 0, name };
}

/**
 * Return the words for a player who is awaited or away, or false if they are present.
 * @param {import("../types.js").Seat} seat
 */
export function absence({ awaited, away }) {
  return awaited ? say("page.awaited") : away && say("page.away");
}
