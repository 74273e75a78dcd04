/** Asking a server how the front page's games stand, and which new ones this device has a seat in. */
/** @import {CircleClient} from "../circle/client.js" */

import { call, Refusal } from "../core/api.js";
import { findSeats } from "../parts/seats.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { knownGames, tokensFor } from "../phone/rooms.js";
import { rememberedGames } from "./game-list.js";

const MOST_UNFINISHED = 20;
const MOST_FINISHED = 3;
const MOST_UNKNOWN = 10;

/** @param {CircleClient[]} circles */
export async function refreshGames(circles) {
  await Promise.allSettled(circles.map((circle) => circle.load()));
  const ofCircles = circles.flatMap((circle) => circle.ownGames);
  // A pad is listed for those who only follow it, too.
  for (const { kind, code } of ofCircles) if (kind === "pad") own.set(`followed.${code}`, true);
  const [known, listed] = [knownGames(), rememberedGames()];
  const games = [
    ...listed.filter(({ over, hidden }) => !over && !hidden).slice(0, MOST_UNFINISHED),
    // These may get a rematch, or become a circle.
    ...listed.filter(({ over }) => over).slice(0, MOST_FINISHED),
    ...known
      .filter(
        ({ summary, code, tokens }) => !summary && (tokens.length || own.get(`followed.${code}`)),
      )
      .slice(-MOST_UNKNOWN),
    ...known.filter(({ claim }) => claim),
    ...ofCircles.filter(({ code }) => !listed.some((each) => each.code === code)),
  ];
  const kinds = new Map(games.map(({ kind, code }) => [code, kind]));
  await Promise.allSettled(
    [...kinds].map(async ([code, kind]) => follow(kind ?? (await kindOf(code)), code)),
  );
}

/** @param {string} code A game of which nothing is cached. */
async function kindOf(code) {
  try {
    return (await call("look_up_code", { typed: code })).kind;
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_room")
      cache.update(code, { gone: true });
    throw error;
  }
}

/**
 * A game, and then each rematch that this browser has not heard of.
 * @param {string} kind
 * @param {string} code
 */
async function follow(kind, code) {
  const rematch = (await findSeats(kind === "pad" ? kind : "table", code))?.rematch;
  if (!rematch || !tokensFor(code).length) return;
  const { summary, gone } = cache.get(rematch);
  if (summary || gone) return;
  cache.update(rematch, { kind: kind === "pad" ? kind : "table" });
  await follow(kind, rematch);
}
