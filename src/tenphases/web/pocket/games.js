/** The database keeps each circle's tokens too, so the page's own copy of them is never lost. */
import { tokens } from "../phone/tokens.js";
import { records } from "./database.js";

/** A killed browser may have lost its latest tokens, and never had those of a restored game. */
export async function recallTokens() {
  for (const room of await records()) for (const token of room.tokens) tokens.add(room.code, token);
}

/** Not before there is something to keep, since some browsers ask the person. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
