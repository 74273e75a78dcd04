/** Asking a server how the front page's games stand, and which new ones this device has a seat in. */
/** @import {CircleClient} from "../circle/client.js" */
import { PLACES, pads, tables } from "../core/memory.js";
import { findSeats } from "../parts/seats.js";
import { rememberedGames } from "./game-list.js";

const MOST_UNFINISHED = 20;
const MOST_FINISHED = 3;
const MOST_UNKNOWN = 10;

/** @param {CircleClient[]} circles */
export async function refreshGames(circles) {
  await Promise.allSettled(circles.map((circle) => circle.load()));
  const own = circles.flatMap((circle) => circle.ownGames);
  // A pad is listed for those who only follow it, too.
  for (const { kind, code } of own) if (kind === "pad" && !pads.has(code)) pads.update(code, {});
  const listed = rememberedGames();
  const claimed = Object.entries(tables.all()).filter(([, { claim, gone }]) => claim && !gone);
  const games = [
    ...listed.filter(({ over, hidden }) => !over && !hidden).slice(0, MOST_UNFINISHED),
    // These may get a rematch, or become a circle.
    ...listed.filter(({ over }) => over).slice(0, MOST_FINISHED),
    ...listed.filter(({ game }) => !game).slice(0, MOST_UNKNOWN),
    ...claimed.map(([code]) => ({ kind: "table", code })),
    ...own.filter(({ code }) => !listed.some((each) => each.code === code)),
  ];
  const kinds = new Map(games.map(({ kind, code }) => [code, kind === "pad" ? "pad" : "table"]));
  await Promise.allSettled([...kinds].map(([code, kind]) => follow(kind, code)));
}

/** @param {{kind: string, code: string}} game */
function hasSeat({ kind, code }) {
  return PLACES[kind].get(code).tokens.length > 0;
}

/**
 * A game, and then each rematch that this browser has not heard of.
 * @param {string} kind
 * @param {string} code
 */
async function follow(kind, code) {
  const places = PLACES[kind];
  const rematch = (await findSeats(kind === "pad" ? kind : "table", code))?.rematch;
  if (!rematch || !hasSeat({ kind, code }) || places.get(code).rematch === rematch) return;
  await follow(kind, rematch);
  places.update(code, { rematch });
}
