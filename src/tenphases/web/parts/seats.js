/** Finding this device's place in a game, however it came to hear of the game. */
/** @import {GameSummary} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { backend } from "../core/backend.js";
import { circles, PLACES, pads, summaries, tables } from "../core/memory.js";
import { TICKET_SECONDS, TOKENS_TO_TRY } from "../engine.js";

/** A claim waits for an answer, and as long again after an approval. */
const LONGEST_CLAIM_MS = 1000 * (2 * TICKET_SECONDS + 60);

/**
 * A rematch keeps the tokens of the game before, and a circle's game those of its members. So
 * the backend is asked which of all that this browser has work here, and those are remembered.
 * @param {"table" | "pad"} kind
 * @param {string} typedCode
 * @returns {Promise<GameSummary | null>} Null if there is no such game.
 */
export async function findSeats(kind, typedCode) {
  const places = PLACES[kind];
  const request = { code: typedCode, tokens: tokensToTry(places.get(typedCode)) };
  const found = await call(`summarize_${kind}`, request).catch((error) => {
    if (!(error instanceof Refusal && error.code === "no_such_room")) throw error;
    if (places.has(typedCode)) places.update(typedCode, { gone: true });
  });
  if (!found) return null;
  const { game, reclaimable } = found;
  const { code } = game;
  const tokens = found.places.map(({ token }) => token);
  if (!tokens.length && !reclaimable.length && !places.has(code)) return game;

  const kept = places.get(code);
  const { claim } = kept;
  const isWaiting = claim && Date.now() < (claim.at ?? 0) + LONGEST_CLAIM_MS;
  const lost = Object.fromEntries(reclaimable.map(({ id, token }) => [id, token]));
  places.update(code, {
    // A pad uses the last, so those that work go there.
    tokens: [...kept.tokens.filter((each) => !tokens.includes(each)), ...tokens],
    lost: { ...kept.lost, ...lost },
    claim: isWaiting && !tokens.includes(claim.token) ? claim : null,
    names: game.players.map(({ name }) => name),
    touched: kept.touched || Date.now(),
    gone: false,
  });
  const dead = kept.tokens.filter(
    (each) => request.tokens.includes(each) && !tokens.includes(each),
  );
  summaries.set(code, { game, seats: found.places.flatMap(({ seat }) => seat ?? []), dead });
  if (game.circle) await findCircle(places, code, game.circle, tokens);
  backend.push?.renew();
  return game;
}

/** @param {import("../core/memory.js").Remembered} own */
function tokensToTry(own) {
  const games = [...Object.values(tables.all()), ...Object.values(pads.all())];
  const all = [
    own,
    ...Object.values(circles.all()),
    ...games.sort((a, b) => b.touched - a.touched),
  ];
  const tokens = all.flatMap(({ tokens, lost = {} }) => [...tokens, ...Object.values(lost)]);
  return [...new Set([own.claim?.token ?? [], tokens].flat())].slice(0, TOKENS_TO_TRY);
}

/**
 * Someone may have turned the game into a circle, in which its tokens are members' tokens.
 * @param {typeof tables} places
 * @param {string} code
 * @param {string} id The circle's.
 * @param {string[]} tokens
 */
async function findCircle(places, code, id, tokens) {
  const tried = `${id} ${tokens.map((token) => token.slice(-8))}`;
  if (places.get(code).triedCircle === tried) return;
  for (const token of tokens.filter((each) => !circles.get(id).tokens.includes(each))) {
    try {
      const { name, code: link } = await call("show_circle", { code: id, start: 0 }, token);
      circles.addToken(id, token);
      circles.update(id, { name, link, gone: false });
    } catch (error) {
      if (isPassing(error)) return; // any other refusal means a guest
    }
  }
  places.update(code, { triedCircle: tried });
}
