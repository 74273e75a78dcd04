/**
 * Joining a game in play: asking the host, the host's answer, and returning to a seat that was
 * left.
 */
/** @import {Child} from "../core/dom.js" */
/** @import {Sheet} from "../core/sheet.js" */
/** @import {JoinRequest, Offer, Table} from "../types.js" */
/** @import {Start} from "./adding.js" */
/** @import {TableClient} from "./client.js" */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { MOST_SEATS } from "../engine.js";
import {
  button,
  buttonBeside,
  field,
  myName,
  myNameBox,
  oneLineForm,
  select,
} from "../parts/controls.js";
import { mostHeadStart } from "../parts/head-start.js";
import { claimPerson } from "../people/claims.js";
import { askIfMember } from "../people/namesake.js";
import { heldIn, tokenOfAny } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { unseated } from "./adding.js";
import { seatEntrance } from "./people.js";
import { hostName, personName, staying, stays } from "./roster.js";

/**
 * The start that the host has chosen for each join request, by `requestKey`.
 * @type {Map<string, Start>}
 */
const changedStarts = new Map();
/**
 * The `requestKey` of each join request whose sheet was closed with no answer.
 * @type {Set<string>}
 */
const putOff = new Set();

/**
 * Return the table's offer to latecomers, or null if it has no free seat and no bot to replace.
 * @param {Table} table
 */
export function openOffer({ offer }) {
  return offer && (offer.has_room || offer.bots.length > 0) ? offer : null;
}

/**
 * Return the `wished` start for a latecomer if the offer still allows it, or else the offer's
 * default.
 * @param {Offer} offer
 * @param {Start} wished
 * @returns {Start}
 */
export function possibleStart({ has_room, head_start, points, bots }, wished) {
  if (bots.includes(wished.replaces ?? -1)) return { replaces: wished.replaces };
  return has_room ? { head_start: wished.head_start ?? head_start, points } : { replaces: bots[0] };
}

/**
 * Return the field for choosing where a latecomer begins: on some phase, or in a bot's seat.
 * @param {Table} table
 * @param {Offer} offer
 * @param {Start} start
 * @param {(start: Start) => unknown} choose
 * @param {boolean} [isHost] Only the host chooses a phase.
 */
export function startField({ seats, rules, scored }, offer, start, choose, isHost = true) {
  const hasPhases = isHost && mostHeadStart(rules) > 0;
  /** @type {[Start, string][]} */
  const own = hasPhases
    ? rules.phases.map((_, done) => [
        { head_start: done },
        say("page.join.phase", { number: done + 1 }),
      ])
    : [[{ head_start: offer.head_start }, say("page.join.own_seat")]];
  /** @type {[Start, string][]} */
  const bots = seats
    .filter(({ id }) => offer.bots.includes(id))
    .map(({ id, name, phase }) => [{ replaces: id }, say("page.join.instead", { name, phase })]);
  const keyOf = (/** @type {Start} */ { head_start, replaces }) => `${head_start} ${replaces}`;
  const choices = [...(offer.has_room ? own : []), ...bots];
  const label = say("page.join.start");
  const pick = (/** @type {string} */ key) =>
    choose(choices.find(([each]) => keyOf(each) === key)?.[0] ?? {});
  /** @type {[string, string][]} */
  const options = choices.map(([each, text]) => [keyOf(each), text]);
  const isOffered = start.head_start === offer.head_start;
  const notes =
    start.replaces === undefined
      ? [
          hasPhases && isOffered && say("page.join.like_last"),
          scored && say("page.join.points", { count: offer.points }),
        ]
      : [say("page.join.instead.about")];
  return [
    choices.length > 1 && field(label, select(label, options, keyOf(start), pick)),
    h("p.aside", null, [...notes, say("page.join.next_deal")].filter(Boolean).join(" ")),
  ];
}

/**
 * Return the sheet that asks the host about the first join request not yet put off, or null.
 * @param {TableClient} client
 * @param {Table} table
 * @returns {Sheet | null}
 */
export function joinRequestSheet(client, table) {
  const asking = table.join_requests.map((each) => requestKey(table, each));
  // So that a second request by the same person is shown too.
  for (const key of putOff) if (!asking.includes(key)) putOff.delete(key);
  const request = table.join_requests.find((each) => !putOff.has(requestKey(table, each)));
  if (!request || !client.may("host")) return null;
  const [key, offer] = [requestKey(table, request), openOffer(table)];
  const wished = changedStarts.get(key) ?? { replaces: request.replaces ?? undefined };
  const start = offer && possibleStart(offer, wished);
  const answer = (/** @type {boolean} */ approve) => () =>
    client.callAs("host", "answer_join_request", { person: request.person, approve, ...start });
  return {
    title: say("page.join.asks", { name: request.name }),
    body:
      offer && start
        ? startField(table, offer, start, (chosen) => changedStarts.set(key, chosen))
        : h("p", null, say("page.join.no_room")),
    actions: [
      button("plain", say("page.join.refuse"), answer(false)),
      offer && button("primary", say("page.join.allow"), answer(true)),
    ],
    onclose: () => putOff.add(key),
    ignoresOutside: true,
  };
}

/**
 * Return a button for each pending join request, with which the host reopens its sheet.
 * @param {TableClient} client
 * @param {Table} table
 */
export function joinRequestButtons(client, table) {
  return (client.may("host") ? table.join_requests : []).map((request) => {
    const key = requestKey(table, request);
    const label = say("page.join.asks", { name: request.name });
    return button("primary", label, () => putOff.delete(key), { key });
  });
}

/**
 * Return this phone's own request to join, if it waits for an answer.
 * @param {TableClient} client
 * @param {Table} table
 */
export function ownRequest({ access }, { join_requests }) {
  return join_requests.find(({ person }) => tokenOfAny(access.circle, [person]));
}

/**
 * Return the button with which this phone gets into the game: by returning to its seat or by asking
 * to join. While a request is pending, the button withdraws it. Falsy if none applies.
 * @param {TableClient} client
 * @param {Table} table
 */
export function joinButton(client, table) {
  const { code, access } = client;
  const [comeBack] = table.seats.flatMap(
    (_, place) => (ownToken(client, table, place) && returnButton(client, table, place)) || [],
  );
  if (comeBack || client.seats.length || !backend.reachesOtherDevices) return comeBack ?? false;
  const request = ownRequest(client, table);
  if (!request) {
    const ask = () => showAsking(client);
    return openOffer(table) && button("primary", say("page.join.ask"), ask, { key: "join" });
  }
  const { person } = request;
  const withdraw = () =>
    call("withdraw_join_request", { code, person }, tokenOfAny(access.circle, [person]));
  return button("plain", say("page.join.withdraw"), withdraw, { key: "withdraw" });
}

/**
 * Return a button that brings a player who has left back into the game, or false if this phone
 * cannot.
 * @param {TableClient} client
 * @param {Table} table
 * @param {number} place
 * @param {boolean} [isBrief] Whether the button stands beside the player's name, and so gets a
 *   short label.
 * @returns {Child}
 */
export function returnButton(client, table, place, isBrief) {
  const seat = table.seats[place];
  const isOut = seat.former !== null || !stays(table, place);
  const hasRoom = stays(table, place) || staying(table).length < MOST_SEATS;
  const isGone = seat.has_left && seat.former === null;
  const token = ownToken(client, table, place);
  if (!isOut || isGone || !hasRoom || !(table.offer || seat.playing)) return false;
  if (!token && !client.may("host")) return false;
  const request = { seat_id: seat.id };
  const comeBack = async () => {
    if (token) await call("return_to_game", { code: client.code, ...request }, token);
    else await client.callAs("host", "return_to_game", request);
    await client.access.refresh();
  };
  const [label, name] = [say("page.bring_back"), personName(seat)];
  if (isBrief) return buttonBeside(name, "plain", label, comeBack);
  const key = `back ${seat.id}`;
  return button("primary", token ? say("page.come_back", { name }) : label, comeBack, { key });
}

/**
 * Return this phone's token for the person who holds a seat, or who has left it.
 * @param {TableClient} client
 * @param {Table} table
 * @param {number} place
 */
function ownToken(client, { seats }, place) {
  if (client.seats.includes(place)) return client.tokenOf(place);
  return tokenOfAny(client.access.circle, [seats[place].former]);
}

/** @param {TableClient} client */
function showAsking(client) {
  const { code, access } = client;
  /** @type {Start} */
  let wished = {};
  const choose = (/** @type {Start} */ start) => {
    wished = start;
  };
  openSheet(() => {
    const { table } = client;
    const offer = table && openOffer(table);
    if (!table || !offer) return null;
    const start = possibleStart(offer, wished);
    const ask = async (/** @type {string | undefined} */ token) => {
      const request = { code, name: myName(), replaces: start.replaces };
      const asked = await call("ask_to_join", request, token);
      if (asked.token) tokens.add(code, asked.token);
      await access.refresh();
      closeSheet();
    };
    // A player on a new phone may take this for the way back in, and then wait for themselves.
    const askAsNew = async () => {
      const entrance = seatEntrance(client, table);
      const meant = await askIfMember(entrance.people, myName(), "player");
      if (meant)
        await (meant.member === null ? ask(undefined) : claimPerson(entrance, meant.member));
    };
    const people = heldIn(access.circle).map(({ person }) => person);
    const asKnown = unseated(people, table).map(({ id, name }) => {
      const askAs = () => ask(tokenOfAny(access.circle, [id]));
      return button("primary", say("page.join.as", { name }), askAs, { key: id });
    });
    return {
      title: say("page.join.ask"),
      body: [
        h("p", null, say("page.join.about", { name: hostName(table) })),
        startField(table, offer, start, choose, false),
        !asKnown.length && oneLineForm(myNameBox(), say("page.join.send"), askAsNew),
      ],
      actions: asKnown.length > 0 && asKnown,
    };
  });
}

/**
 * @param {Table} table
 * @param {JoinRequest} request
 */
function requestKey({ code }, { person }) {
  return `${code} ${person}`;
}
