/** The database says which games there are. The page's own memory of them is kept in step. */
/** @import {Summary} from "./database.js" */
import { summaries as listed, PLACES } from "../core/memory.js";
import { summaries } from "./database.js";

/** @param {Summary} summary */
function remember({ code, kind, tokens, names, over, changed_at, name, game }) {
  const kept = PLACES[kind].get(code);
  const stored = {
    tokens,
    names,
    over,
    touched: 1000 * changed_at,
    gone: false,
    ...(name && { name }),
  };
  if (JSON.stringify({ ...kept, ...stored }) === JSON.stringify(kept)) return;
  PLACES[kind].update(code, stored);
  const seats = game?.players.flatMap(({ bot }, seat) => (bot ? [] : seat)) ?? [];
  if (game) listed.set(code, { game, seats });
}

/** A killed browser may have lost its latest memory, and a restored game was never in it. */
export async function recallGames() {
  const stored = await summaries();
  for (const summary of stored) remember(summary);
  const codes = new Set(stored.map(({ code }) => code));
  for (const places of Object.values(PLACES)) {
    for (const [code, { gone }] of Object.entries(places.all())) {
      if (!gone && !codes.has(code)) places.update(code, { gone: true });
    }
  }
}

/** Not before there is something to keep, since some browsers ask the person. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
