/** Finding this device's seats in a game, however it came to hear of the game. */
/** @import {GameSummary} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { backend } from "../core/backend.js";
import { TICKET_SECONDS, TOKENS_TO_TRY } from "../engine.js";
import { cache } from "../phone/cache.js";
import { keepResult } from "../phone/results.js";
import { addToken, knownCircles, markGone, tokensFor } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/** A claim waits for an answer, and as long again after an approval. */
const LONGEST_CLAIM_MS = 1000 * (2 * TICKET_SECONDS + 60);

/** Each circle and token that have been tried together. @type {Set<string>} */
const triedInCircle = new Set();

/**
 * Ask the backend which of this browser's tokens work in a game, and cache the answer. A rematch
 * keeps the tokens of the game before, and a circle's game those of its members.
 * @param {"table" | "pad"} kind
 * @param {string} typedCode
 * @returns {Promise<GameSummary | null>} Null if there is no such game.
 */
export async function findSeats(kind, typedCode) {
  const inUse = tokensFor(typedCode);
  const request = { code: typedCode, tokens: tokensToTry(typedCode) };
  const found = await call(`summarize_${kind}`, request).catch((error) => {
    if (!(error instanceof Refusal && error.code === "no_such_room")) throw error;
    markGone(kind, typedCode);
  });
  if (!found) return null;
  const { game: summary, places: held, reclaimable } = found;
  const { code } = summary;
  const accepted = held.map(({ token }) => token);
  const seats = held.flatMap(({ seat }) => seat ?? []);
  const { claim, refused = [], lost } = cache.get(code);
  const isWaiting = claim && Date.now() < (claim.at ?? 0) + LONGEST_CLAIM_MS;
  // Whoever holds a shared device now may be the one whose seat has left it.
  if (inUse.length > 1 && inUse.some((token) => !accepted.includes(token)))
    cache.update(code, { covered: true });
  cache.update(code, {
    kind,
    summary,
    seats,
    accepted,
    refused: [...new Set([...refused, ...inUse])].filter((token) => !accepted.includes(token)),
    lost: { ...lost, ...Object.fromEntries(reclaimable.map(({ id, token }) => [id, token])) },
    claim: isWaiting && !accepted.includes(claim.token) ? claim : null,
    names: summary.players.map(({ name }) => name),
    gone: false,
  });
  if (seats.length) keepResult(summary);
  if (summary.circle) await findCircle(summary.circle, accepted);
  backend.push?.renew();
  return summary;
}

/** @param {string} code */
function tokensToTry(code) {
  const ofCircles = knownCircles().flatMap((circle) => circle.tokens);
  const newestFirst = tokens
    .all()
    .map(({ token }) => token)
    .reverse();
  const all = [...tokensFor(code), ...tokens.of(code), ...ofCircles, ...newestFirst];
  return [...new Set(all)].slice(0, TOKENS_TO_TRY);
}

/**
 * Someone may have turned the game into a circle, in which its tokens are members' tokens.
 * @param {string} id The circle's.
 * @param {string[]} accepted The tokens that work in the game.
 */
async function findCircle(id, accepted) {
  for (const token of accepted) {
    if (tokensFor(id).includes(token) || triedInCircle.has(id + token)) continue;
    try {
      const { name, code: link } = await call("show_circle", { code: id, start: 0 }, token);
      addToken(id, token);
      cache.update(id, { name, link, gone: false });
    } catch (error) {
      if (isPassing(error)) return; // any other refusal means a guest
    }
    triedInCircle.add(id + token);
  }
}
