/** Starting a solo game, or resuming one that is unfinished. */
/** @import {Solo} from "../types.js" */
import { call } from "../core/api.js";
import { dayName } from "../core/days.js";
import { navigate } from "../core/navigation.js";
import { say } from "../core/words.js";
import { myName } from "../parts/controls.js";
import { findGame } from "../people/refresh.js";
import { own } from "../phone/own.js";
import { knownGames } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/**
 * @param {Solo["game"]} game
 * @param {string} key
 */
export function unfinished(game, key) {
  return knownGames().find(({ code, summary, seats, over, gone }) => {
    const isIt = summary?.solo?.game === game && summary.solo.key === key;
    const goesOn = summary?.status === "playing" && !over && !gone && !own.get(`dropped.${code}`);
    return isIt && goesOn && seats.length;
  });
}

/**
 * Open a solo game: resume it if it was begun on this device, perhaps in another tab, or else start
 * it.
 * @param {Solo["game"]} game
 * @param {string} key The day of a daily deal, or the step of the path.
 */
export async function startSolo(game, key) {
  const begun = unfinished(game, key);
  if (begun) return navigate(`/t/${begun.code}`);
  const settings = game === "guided" ? { pace: /** @type {const} */ ("slow") } : null;
  const { code, token } = await call("make_solo_table", { name: myName(), game, key, settings });
  tokens.add(code, token);
  await findGame("table", code);
  navigate(`/t/${code}`);
}

/** @param {Solo} solo */
export function soloTitle({ game, key }) {
  if (game === "path") return say(`page.path.${key}`);
  if (game === "guided") return say("page.guided");
  return say("page.daily.of", { day: dayName(key) });
}
