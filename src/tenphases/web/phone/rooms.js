/** The circles and games that this browser knows, read from its tokens and its cache. */
/** @import {OwnCircle, Status, TokenState} from "../types.js" */
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { cache } from "./cache.js";
import { own } from "./own.js";
import { tokens } from "./tokens.js";

/** @param {string} room A circle's id or a game's code. */
export function isGameCode(room) {
  return room.length !== CIRCLE_ID_LENGTH;
}

/**
 * Return the id of a room's circle. A game's own code stands for it until the backend has said.
 * @param {string} room
 */
export function circleOf(room) {
  return cache.get(room).circle_id ?? room;
}

/** Return each token once for each circle, with that circle as its `room`, the oldest first. */
export function tokensByCircle() {
  const all = tokens.all().map((kept) => ({ ...kept, room: circleOf(kept.room) }));
  const earliest = new Map(all.reverse().map((kept) => [`${kept.room} ${kept.token}`, kept]));
  return [...earliest.values()].sort((a, b) => a.at - b.at);
}

/**
 * Return what the backend last said of this phone's people in a circle, if it has any there.
 * @param {string} id
 */
export function ownCircle(id) {
  return cache.get(id).circle ?? null;
}

/**
 * Return the ids of all who may act as members of a circle, its big screen included.
 * @param {{members: {id: number}[], screen: number | null} | null} circle
 */
export function memberIds(circle) {
  return circle ? [...circle.members.map(({ id }) => id), circle.screen ?? []].flat() : [];
}

export function ownCircles() {
  return cache.rooms().flatMap((room) => (!isGameCode(room) && ownCircle(room)) || []);
}

/**
 * Return this phone's tokens of one state in a circle, each with its person.
 * @param {OwnCircle | null} circle
 * @param {TokenState} [state]
 */
export function heldIn(circle, state = "live") {
  return (circle?.tokens ?? []).filter((each) => each.state === state);
}

/**
 * Return the live token of the first of those people who is on this phone.
 * @param {OwnCircle | null} circle
 * @param {(number | null)[]} people
 */
export function tokenOfAny(circle, people) {
  const held = heldIn(circle);
  return people.flatMap((id) => held.find(({ person }) => person.id === id) ?? [])[0]?.token;
}

/**
 * Note that a game has been deleted. A table's address with a pad's code says nothing of the pad.
 * @param {"table" | "pad"} kind
 * @param {string} code
 */
export function markGone(kind, code) {
  if (cache.get(code).kind === kind) cache.update(code, { gone: true });
}

/** @param {{status: Status}} game */
export function isOver({ status }) {
  return status === "finished" || status === "abandoned";
}

/** Return every game with what is cached of it. One with nothing cached has no `kind`. */
export function knownGames() {
  const followed = own.family("followed").map(([code]) => code);
  const rooms = new Set([...followed, ...cache.rooms(), ...tokens.all().map(({ room }) => room)]);
  return [...rooms].filter(isGameCode).map((code) => {
    const { names = [], seats = [], tokens = [], ...cached } = cache.get(code);
    return { ...cached, code, names, seats, tokens };
  });
}
