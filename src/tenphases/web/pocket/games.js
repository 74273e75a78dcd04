/** The database says which games there are. The page's tokens and cache are kept in step. */
import { cache } from "../phone/cache.js";
import { keepResult } from "../phone/results.js";
import { knownCircles, knownGames } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { summaries } from "./database.js";

/** @param {import("./database.js").Summary} room */
function remember({ code, kind, tokens: accepted, names, over, name, game }) {
  for (const token of accepted) tokens.add(code, token);
  const refused = tokens.of(code).filter((token) => !accepted.includes(token));
  const seats = game?.players.flatMap(({ bot }, seat) => (bot ? [] : seat)) ?? [];
  cache.update(code, {
    accepted,
    refused,
    names,
    over,
    gone: false,
    ...(kind === "circle" ? { name: name ?? "" } : { kind }),
    ...(game && { summary: game, seats }),
  });
  if (game) keepResult(game);
}

/** A killed browser may have lost its latest memory, and a restored game was never in it. */
export async function recallGames() {
  const stored = await summaries();
  for (const room of stored) remember(room);
  const codes = new Set(stored.map(({ code }) => code));
  for (const { code } of [...knownGames(), ...knownCircles()])
    if (!codes.has(code)) cache.update(code, { gone: true });
}

/** Not before there is something to keep, since some browsers ask the person. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
