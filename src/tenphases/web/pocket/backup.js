/** All of the device's games in one file. This is a stored format: docs/pocket.md describes it. */

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { saveFile } from "../core/download.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, fileButton } from "../parts/controls.js";
import { today } from "../solo/progress.js";
import { read, summaries } from "./database.js";
import { recallGames } from "./games.js";
import { python } from "./python.js";

const FORMAT = "tenphases-games";
const VERSION = 1;
const LARGEST_MEGABYTES = 200;

export async function showBackup() {
  const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
  let report = "";
  const tell = (/** @type {string} */ words) => {
    report = words;
    redraw();
  };
  /** @param {Promise<string>} work */
  const reporting = (work) =>
    work.then(tell, (error) =>
      tell(error instanceof Refusal ? error.message : say("refusal.storage_failed")),
    );
  openSheet(() => ({
    title: say("page.backup.title"),
    body: [
      h("p", null, say("page.backup.about")),
      !isPersistent && h("p.aside", null, say("page.backup.not_persistent")),
      h("div", { role: "status" }, report && h("p.callout", null, report)),
    ],
    actions: [
      fileButton(say("page.backup.restore"), (file) => reporting(restore(file, tell))),
      button("primary", say("page.backup.save"), () => reporting(save())),
    ],
  }));
}

/** It needs no Python, so games can be saved from a browser that no longer runs them. */
async function save() {
  const games = [];
  for (const { code, kind } of await summaries()) {
    const { tokens, rows } = await read(code);
    const entries = rows.map(({ at, body }) => ({ at, body }));
    if (entries.length) games.push({ code, kind, tokens, entries });
  }
  if (!games.length) return say("page.backup.nothing");
  const written = JSON.stringify({ format: FORMAT, version: VERSION, games });
  saveFile(new Blob([written], { type: "application/json" }), `tenphases-games-${today()}.json`);
  return say("page.backup.saved", { count: games.filter(({ kind }) => kind !== "circle").length });
}

/**
 * @param {File} file
 * @param {(progress: string) => void} tell
 */
async function restore(file, tell) {
  if (file.size > LARGEST_MEGABYTES * 1e6) {
    return say("page.backup.too_large", { megabytes: LARGEST_MEGABYTES });
  }
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format === FORMAT && saved.version > VERSION) return say("page.backup.newer");
  if (saved?.format !== FORMAT || !Array.isArray(saved.games)) {
    return say("page.backup.not_ours", { open: say("page.open_record") });
  }
  const counts = { restored: 0, present: 0, damaged: 0 };
  const isCircle = (/** @type {any} */ room) => Number(room?.kind === "circle");
  const rooms = [...saved.games].sort((a, b) => isCircle(b) - isCircle(a));
  /** @type {Record<string, string>} */
  const circles = {};
  try {
    for (const [done, game] of rooms.entries()) {
      tell(say("page.backup.progress", { done: done + 1, all: saved.games.length }));
      const outcome = await restoreOne(game, circles);
      if (!isCircle(game) || outcome === "damaged") counts[outcome]++;
    }
  } finally {
    await recallGames();
  }
  return Object.entries(counts)
    .filter(([outcome, count]) => count || (outcome === "restored" && !counts.present))
    .map(([outcome, count]) => say(`page.backup.${outcome}`, { count }))
    .join(" ");
}

/**
 * @param {any} game
 * @param {Record<string, string>} circles The new id of each that was kept as a copy.
 */
async function restoreOne(game, circles) {
  try {
    const written = await new Blob([JSON.stringify(game)]).arrayBuffer();
    const { code, is_new } = await python.ask({ type: "restore", circles }, written);
    if (game.kind === "circle" && code !== game.code) circles[game.code] = code;
    return is_new ? "restored" : "present";
  } catch (error) {
    if (error instanceof Refusal && error.code !== "damaged") throw error;
    return "damaged";
  }
}
