/** What this person has done alone, and starting a game for one. */
/** @import {Solo} from "../types.js" */
import { call } from "../core/api.js";
import { navigate } from "../core/navigation.js";
import { language, say } from "../core/words.js";
import { myName } from "../parts/controls.js";
import { findGame } from "../people/refresh.js";
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";
import { knownGames } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

export function today() {
  return new Date().toLocaleDateString("sv"); // year, month, day
}

/** @param {string} day */
export function firstTry(day) {
  return results().find(({ solo }) => solo?.game === "daily" && solo.key === day);
}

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

/** By step, the most won. */
export function starsWon() {
  /** @type {Record<string, number | undefined>} */
  const steps = {};
  for (const { solo } of results()) {
    if (solo?.stars)
      steps[solo.key] = Math.max(steps[solo.key] ?? 0, solo.stars.filter(Boolean).length);
  }
  return steps;
}

/** Count the wins and the games against bots of each level. */
export function recordByLevel() {
  /** @type {Record<string, {wins: number, games: number} | undefined>} */
  const record = {};
  for (const { level, won } of results()) {
    if (!level) continue;
    const { wins = 0, games = 0 } = record[level] ?? {};
    record[level] = { wins: wins + Number(Boolean(won)), games: games + 1 };
  }
  return record;
}

/**
 * Or carry on with it, if it has been begun here, perhaps in another tab.
 * @param {Solo["game"]} game
 * @param {string} key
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
  const day = new Date(`${key}T12:00`).toLocaleDateString(language, {
    day: "numeric",
    month: "long",
  });
  return say("page.daily.of", { day });
}
