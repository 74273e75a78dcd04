/** Deleting a game, and the ways to bring back what was deleted. */
/** @import {GameSummary} from "../types.js" */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { findGame } from "../people/refresh.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { button, missingPage } from "./controls.js";
import { dayOf } from "./game-row.js";

/**
 * Return a button that asks for confirmation, deletes the game and goes to the front page.
 * @param {{code: string, circle: string | null}} game A table or a pad.
 * @param {() => Promise<unknown>} remove
 */
export function deleteButton({ code, circle }, remove) {
  const ask = async () => {
    const { solo, status } = cache.get(code).summary ?? {};
    const about = [
      solo?.game === "daily" && status === "playing" && say("page.daily.end"),
      backend.reachesOtherDevices && say("page.delete_game.everyone"),
      circle && say("page.delete_game.in_circle"),
      say("page.delete_game.about"),
    ];
    const body = h("p", null, about.filter(Boolean).join(" "));
    if (!(await confirmed(say("page.delete_game.ask"), say("page.delete"), body))) return;
    await remove();
    cache.update(code, { gone: true });
    navigate("/");
  };
  return button("danger", say("page.delete_game"), ask, { key: "delete" });
}

/**
 * Restore a deleted game, using the token that the backend has said may do so (`restorer`).
 * @param {"table" | "pad"} kind
 * @param {string} code
 */
export async function restoreGame(kind, code) {
  await call(`restore_${kind}`, { code }, cache.get(code).restorer);
  own.set(`dropped.${code}`, null);
  await findGame(kind, code);
}

/**
 * Return the screen for a missing or deleted game. It offers to restore the game if this phone may.
 * @param {"table" | "pad"} kind
 * @param {string} code
 * @param {string} why The code of the backend's refusal.
 */
export function missingGamePage(kind, code, why) {
  const { restorer, summary } = cache.get(code);
  const restore = async () => {
    await restoreGame(kind, code);
    navigate(`/${kind[0]}/${code}`, { replace: true });
  };
  if (restorer && summary?.deleted && summary.kind === kind) {
    const offer = button("primary", say("page.restore"), restore);
    return missingPage(say("page.deleted.game"), why, offer);
  }
  const who = backend.reachesOtherDevices && h("p", null, say("page.deleted.who_can"));
  const text = kind === "pad" ? "page.pad.missing" : "page.no_table";
  return missingPage(say(backend.reachesOtherDevices ? text : "page.pocket.missing"), why, who);
}

/**
 * Return a row for `actionList` with a button that restores something by calling `act`.
 * @param {string | number} key
 * @param {string} title
 * @param {import("../core/dom.js").Child} about
 * @param {() => unknown} act
 */
export function restoreRow(key, title, about, act) {
  return { key, title, about, label: say("page.restore"), act };
}

/**
 * Return a line that identifies a deleted game: whether it is a pad, its rounds and its last day.
 * @param {GameSummary} game
 */
export function summaryLine({ kind, round, moved_at }) {
  const rounds = round > 0 && say("page.game.rounds", { count: round });
  const facts = [kind === "pad" && say("page.door.pad"), rounds, dayOf(1000 * moved_at)];
  return facts.filter(Boolean).join(" · ");
}
