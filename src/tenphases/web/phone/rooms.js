/** The rooms that this browser knows, and which of its tokens it uses in each. */
/** @import {CachedRoom} from "./cache.js" */
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { cache } from "./cache.js";
import { own } from "./own.js";
import { tokens } from "./tokens.js";

/**
 * Return the tokens to use in a room, the newest last. One that came from there is believed to
 * work until the backend refuses it.
 * @param {string} room
 */
export function tokensFor(room) {
  return usable(tokens.of(room), cache.get(room));
}

/**
 * Keep a token that works in a room.
 * @param {string} room
 * @param {string} token
 */
export function addToken(room, token) {
  tokens.add(room, token);
  const { accepted = [], refused = [] } = cache.get(room);
  cache.update(room, {
    accepted: [...new Set([...accepted, token])],
    refused: refused.filter((each) => each !== token),
  });
}

/**
 * Stop using a token in a room. The secret stays, since it may work elsewhere or later.
 * @param {string} room
 * @param {string | null} token
 */
export function refuseToken(room, token) {
  const { refused = [] } = cache.get(room);
  if (token) cache.update(room, { refused: [...new Set([...refused, token])] });
}

/**
 * Keep a claim, whose token works once the claim has taken effect.
 * @param {string} room
 * @param {{id: number, token: string}} claim
 */
export function addClaim(room, { id, token }) {
  refuseToken(room, token); // first, or another tab would use it
  cache.update(room, { claim: { id, token, at: Date.now() } });
  tokens.add(room, token);
}

/**
 * Note that a game has been deleted. A table's address with a pad's code says nothing of the pad.
 * @param {"table" | "pad"} kind
 * @param {string} code
 */
export function markGone(kind, code) {
  if (cache.get(code).kind === kind) cache.update(code, { gone: true });
}

/** Return the games that are not known to be deleted. One with nothing cached has no `kind`. */
export function knownGames() {
  return knownRooms().filter(({ code }) => code.length < CIRCLE_ID_LENGTH);
}

/** Return the circles that are not known to be deleted, each with its id as its `code`. */
export function knownCircles() {
  return knownRooms().filter(({ code }) => code.length === CIRCLE_ID_LENGTH);
}

function knownRooms() {
  const codes = [...own.family("followed").map(([code]) => code), ...cache.rooms()];
  /** @type {Map<string, string[]>} */
  const kept = new Map(codes.map((code) => [code, []]));
  for (const { room, token } of tokens.all()) kept.set(room, [...(kept.get(room) ?? []), token]);
  const rooms = [...kept].map(([code, secrets]) => {
    const cached = cache.get(code);
    return { ...cached, code, names: cached.names ?? [], tokens: usable(secrets, cached) };
  });
  return rooms.filter(({ gone }) => !gone);
}

/**
 * @param {string[]} kept
 * @param {CachedRoom} cached
 */
function usable(kept, { accepted = [], refused = [] }) {
  const others = accepted.filter((token) => !kept.includes(token));
  return [...others, ...kept].filter((token) => !refused.includes(token));
}
