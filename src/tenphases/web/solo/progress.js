/** What this device has done alone. It all follows from the summaries of its games. */
/** @import {Solo} from "../types.js" */
import { call } from "../core/api.js";
import { summaries, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { language, say } from "../core/words.js";
import { myName } from "../parts/controls.js";
import { findSeats } from "../parts/seats.js";

/** Deleted ones too, or deleting would earn another first try. The earliest come first. */
function playedGames() {
  return Object.keys(tables.all())
    .flatMap((code) => summaries.get(code) ?? [])
    .filter(({ seats }) => seats.length > 0)
    .map(({ game }) => game)
    .sort((a, b) => (a.dealt_at ?? 0) - (b.dealt_at ?? 0));
}

export function today() {
  return new Date().toLocaleDateString("sv"); // year, month, day
}

/** @param {string} day */
export function firstTry(day) {
  return playedGames().find(({ solo }) => solo?.game === "daily" && solo.key === day);
}

/**
 * @param {Solo["game"]} game
 * @param {string} key
 */
export function unfinished(game, key) {
  const isIt = (/** @type {Solo | null | undefined} */ solo) =>
    solo?.game === game && solo.key === key;
  return playedGames().find(({ code, solo, status }) => {
    const { gone, hidden, over } = tables.get(code);
    return isIt(solo) && status === "playing" && !gone && !hidden && !over;
  });
}

/** By step, the most won. */
export function starsWon() {
  /** @type {Record<string, number | undefined>} */
  const steps = {};
  for (const { solo } of playedGames()) {
    if (solo?.stars)
      steps[solo.key] = Math.max(steps[solo.key] ?? 0, solo.stars.filter(Boolean).length);
  }
  return steps;
}

/** Whole games of one person against bots of one level. A win by going back, or by a bot, is none. */
export function recordByLevel() {
  /** @type {Record<string, {wins: number, games: number} | undefined>} */
  const record = {};
  for (const { players, solo, winning_seat: winner, assisted } of playedGames()) {
    const [level, ...others] = new Set(players.filter(({ bot }) => bot).map(({ level }) => level));
    const isAlone = players.filter(({ bot }) => !bot).length === 1;
    if (solo || winner === null || !isAlone || !level || others.length) continue;
    const isOwnWin = !players[winner].bot && !players[winner].stood_in && !assisted;
    const { wins = 0, games = 0 } = record[level] ?? {};
    record[level] = { wins: wins + Number(isOwnWin), games: games + 1 };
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
  tables.addToken(code, token);
  await findSeats("table", code);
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
