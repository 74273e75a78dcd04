/** The database says which games there are. The page's own memory of them is kept in step. */
/** @import {Summary} from "./database.js" */
import { pads, tables } from "../core/memory.js";
import { summaries } from "./database.js";

const PLACES = { table: tables, pad: pads };

/** @param {Summary} summary */
function remember({ code, kind, tokens, names, over, changed_at }) {
  const kept = PLACES[kind].get(code);
  const stored = { tokens, names, over, touched: 1000 * changed_at };
  if (JSON.stringify({ ...kept, ...stored }) !== JSON.stringify(kept)) {
    PLACES[kind].update(code, stored);
  }
}

/** A killed browser may have lost its latest memory, and a restored game was never in it. */
export async function recallGames() {
  const stored = await summaries();
  for (const summary of stored) remember(summary);
  const codes = new Set(stored.map(({ code }) => code));
  for (const places of Object.values(PLACES)) {
    for (const [code, { over, tokens }] of Object.entries(places.all())) {
      if ((!over || tokens.length) && !codes.has(code))
        places.update(code, { over: true, tokens: [] });
    }
  }
}

/** Not before there is something to keep, since some browsers ask the person. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
