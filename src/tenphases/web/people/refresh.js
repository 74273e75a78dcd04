/**
 * Asks the backend which circles and games this phone's tokens give access to, and caches the
 * answer.
 */
/** @import {FoundGame, KeptToken, OwnCircle, OwnGames} from "../types.js" */
import { call, Refusal } from "../core/api.js";
import { backend } from "../core/backend.js";
import { newQueue } from "../core/queue.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { FOLLOWED_PADS, TOKENS_TO_LIST, TOKENS_TO_TRY } from "../engine.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { keepResult } from "../phone/results.js";
import {
  circleOf,
  heldIn,
  isGameCode,
  isOver,
  knownGames,
  markGone,
  ownCircle,
  tokensByCircle,
} from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/** How long after a game its other players are still likely to start a rematch. */
const REMATCH_SECONDS = 30 * 86_400;

/**
 * The queue that sends requests one at a time, so that an older answer never replaces a newer one.
 */
const inTurn = newQueue();

/**
 * Refresh all of this phone's circles and games, in one request.
 * @param {{thoroughly?: boolean}} [how] `thoroughly` also asks about old games, and about tokens
 *   that have stopped working.
 */
export function refreshPhone({ thoroughly = false } = {}) {
  return inTurn(() => {
    const games = knownGames();
    const settled = settledCircles(games);
    const isWorthAsking = (/** @type {KeptToken} */ kept) =>
      thoroughly || !(isDead(kept) || (settled.has(kept.room) && isCached(kept)));
    const pads = games
      .filter(({ code, over, gone }) => own.get(`followed.${code}`) && !over && !gone)
      .sort((a, b) => (a.summary?.moved_at ?? Infinity) - (b.summary?.moved_at ?? Infinity))
      .map(({ code }) => code);
    return list(tokensByCircle().filter(isWorthAsking), pads.slice(-FOLLOWED_PADS));
  });
}

/**
 * Refresh the cache for one circle. Tokens that had stopped working are sent too, since the server
 * may have been restored from a backup, and so is any token whose circle is not known yet.
 * @param {string} id
 */
export function refreshCircle(id) {
  const belongs = (/** @type {KeptToken} */ kept) =>
    kept.room === id || (isGameCode(kept.room) && !isDead(kept));
  return inTurn(() => list(tokensByCircle().filter(belongs), []));
}

/**
 * Refresh the cache for a game and its circle. Return the game's summary, with the seats and powers
 * that this phone's tokens have in it.
 * @param {"table" | "pad"} kind
 * @param {string} code
 * @returns {Promise<FoundGame | null>} Null if there is no such game, or it has been deleted.
 */
export async function findGame(kind, code) {
  const tokensIn = (/** @type {string} */ id) =>
    tokensByCircle().flatMap(({ room, token }) => (room === id ? token : []));
  await refreshCircle(circleOf(code));
  const tried = circleOf(code);
  const request = { code, tokens: tokensIn(tried).slice(-TOKENS_TO_TRY) };
  const found = await call(`summarize_${kind}`, request).catch((error) => {
    if (!(error instanceof Refusal && error.code === "no_such_room")) throw error;
  });
  if (!found) {
    markGone(kind, code);
    await refreshPhone(); // it says whether the game can be restored from here
    return null;
  }
  const { circle_id } = found.game;
  cache.update(found.game.code, { circle_id });
  if (circle_id !== tried && tokensIn(circle_id).length) return findGame(kind, found.game.code);
  keepGame(found);
  return found;
}

/** @param {KeptToken} kept */
function isDead({ room, token }) {
  return Boolean(cache.get(room).dead?.includes(token));
}

/** @param {KeptToken} kept */
function isCached({ room, token }) {
  return heldIn(ownCircle(room)).some((each) => each.token === token);
}

/**
 * Return the ids of the unnamed circles that need no routine refresh: all their games are over, and
 * were played on this phone alone or too long ago for a rematch.
 * @param {ReturnType<typeof knownGames>} games
 */
function settledCircles(games) {
  const [quiet, lively] = [new Set(), new Set()];
  for (const { summary, seats, gone, listed } of games) {
    if (!summary || !listed) continue;
    const isAlone = summary.players.every(({ bot }, seat) => bot || seats.includes(seat));
    const isOld = summary.moved_at + REMATCH_SECONDS < Date.now() / 1000;
    const isQuiet = isOver(summary) && !gone && !summary.circle && (isAlone || isOld);
    (isQuiet ? quiet : lively).add(summary.circle_id);
  }
  return new Set([...quiet].filter((id) => !lively.has(id)));
}

/**
 * @param {KeptToken[]} kept
 * @param {string[]} pads
 * @returns {Promise<void>}
 */
async function list(kept, pads) {
  const sent = kept.slice(-TOKENS_TO_LIST).map(({ room, token }) => ({ room, token }));
  if (!sent.length && !pads.length) return;
  const answer = await call("list_own_games", { tokens: sent, pads });
  for (const circle of answer.circles) linkRooms(circle, answer);
  const circles = new Set(sent.map(({ room }) => circleOf(room)));
  // A new token may turn out to be of a circle that has others here, and they are answered together.
  const whole = tokensByCircle().filter(({ room }) => circles.has(room));
  const isMissed = (/** @type {KeptToken} */ each) =>
    !isDead(each) && !kept.some(({ token }) => token === each.token);
  if (whole.some(isMissed)) return list(whole, pads);
  for (const id of circles) {
    const asked = sent.flatMap(({ room, token }) => (circleOf(room) === id ? token : []));
    keepCircle(id, asked, answer.circles.find((circle) => circle.id === id) ?? null);
  }
  unlistMissing(circles, pads, answer);
  for (const found of answer.games) keepGame(found, true);
  backend.push?.renew();
}

/**
 * Record that the games from which this phone's tokens came belong to `circle`. If the circle may
 * outlive such a game, also store the tokens under the circle's id.
 * @param {OwnCircle} circle
 * @param {OwnGames} answer
 */
function linkRooms({ id, name, tokens: held }, { games }) {
  const ofCircle = games.filter(({ game }) => game.circle_id === id);
  for (const { room } of held) if (room !== id) cache.update(room, { circle_id: id });
  // The game from which a token came may be erased while its circle lives on.
  if (name === null && !ofCircle.some(({ game }) => game.rematch) && ofCircle.length < 2) return;
  for (const { room, token, at } of tokensByCircle()) if (room === id) tokens.add(id, token, at);
}

/**
 * Cache the backend's answer about a circle, and mark the tokens that it left out as dead.
 * @param {string} id
 * @param {string[]} asked The tokens that were sent.
 * @param {OwnCircle | null} answered Null if none of those tokens is valid in the circle.
 */
function keepCircle(id, asked, answered) {
  const { circle: old = null, dead = [], name, link, names } = cache.get(id);
  // A token that came by two games is answered twice.
  const byToken = new Map(answered?.tokens.map((each) => [each.token, each]));
  const isLeftOut = (/** @type {string} */ token) => !byToken.has(token);
  if (heldIn(old, "waiting").some(({ token }) => asked.includes(token) && isLeftOut(token)))
    notice(say("page.claim.refused"));
  cache.update(id, {
    circle: answered && { ...answered, tokens: [...byToken.values()] },
    dead: [...new Set([...dead, ...asked])].filter(isLeftOut),
    name: answered?.name ?? name,
    link: answered?.code ?? link,
    names: answered?.name ? answered.members.map((member) => member.name) : names,
  });
}

/**
 * Remove from this phone's list the games that were asked about but are missing from the answer,
 * except finished ones that are merely too old to be included.
 * @param {Set<string>} asked The ids of the circles that were asked about.
 * @param {string[]} pads
 * @param {OwnGames} answer
 */
function unlistMissing(asked, pads, { games }) {
  const summaries = games.map(({ game }) => game);
  for (const { code, summary, over, gone, listed } of knownGames()) {
    if (summaries.some((game) => game.code === code)) continue;
    if (pads.includes(code)) cache.update(code, { gone: true });
    const id = circleOf(code);
    if (!listed || !asked.has(id)) continue;
    // Only a circle's latest finished games are answered.
    const finished = summaries.filter((game) => game.circle_id === id && isOver(game));
    const isOlder = finished.every((game) => game.moved_at > (summary?.moved_at ?? 0));
    if (over && !gone && finished.length && isOlder) continue;
    cache.update(code, { listed: false, tokens: [], seats: [], restorer: null });
  }
}

/**
 * Cache a game's summary, with this phone's tokens and seats in it.
 * @param {FoundGame} found
 * @param {boolean} [isListed] Whether the backend lists the game among this phone's games.
 */
function keepGame({ game, places, overseer, restorer }, isListed = false) {
  const { tokens: before = [], covered, listed } = cache.get(game.code);
  const held = places.map(({ token }) => token);
  const seats = places.flatMap(({ seat }) => seat ?? []);
  cache.update(game.code, {
    kind: game.kind === "pad" ? "pad" : "table",
    circle_id: game.circle_id,
    summary: game,
    names: game.players.map(({ name }) => name),
    over: isOver(game),
    gone: game.deleted,
    listed: isListed || listed || held.length > 0,
    tokens: held,
    seats,
    overseer,
    restorer,
    // Whoever holds a shared device now may be the one whose seat has left it.
    covered: covered || (before.length > 1 && before.some((token) => !held.includes(token))),
  });
  if (seats.length) keepResult(game);
}
