/** A whole phone in one file: its games, its tokens and what is the person's own. This is a stored format: docs/pocket.md describes it. */

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { saveFile } from "../core/download.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { language, loadLanguage, say } from "../core/words.js";
import { button, fileButton } from "../parts/controls.js";
import { own } from "../phone/own.js";
import { mergeSnapshot, takeSnapshot } from "../phone/snapshot.js";
import { today } from "../solo/progress.js";
import { read, summaries } from "./database.js";
import { recallGames } from "./games.js";
import { python } from "./python.js";

const FORMAT = "tenphases-games";
const VERSION = 2;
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
  const phone = takeSnapshot();
  if (!games.length && !Object.keys(phone.own).length) return say("page.backup.nothing");
  const written = JSON.stringify({ format: FORMAT, version: VERSION, games, phone });
  saveFile(new Blob([written], { type: "application/json" }), `tenphases-games-${today()}.json`);
  const circles = games.filter(isCircle).length;
  const counts = { saved: games.length - circles, saved_circles: circles };
  return [...countLines(counts), say("page.backup.saved_own")].join(" ");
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
  const counts = { restored: 0, restored_circles: 0, present: 0, present_circles: 0, damaged: 0 };
  const rooms = [...saved.games].sort((a, b) => Number(isCircle(b)) - Number(isCircle(a)));
  /** @type {Record<string, string>} */
  const circles = {};
  // First, so that the games as they stand here have the last word on their results.
  mergeSnapshot(saved.phone);
  try {
    for (const [done, game] of rooms.entries()) {
      tell(say("page.backup.progress", { done: done + 1, all: saved.games.length }));
      const outcome = await restoreOne(game, circles);
      if (isCircle(game) && outcome !== "damaged") counts[`${outcome}_circles`]++;
      else counts[outcome]++;
    }
  } finally {
    await recallGames();
  }
  const chosen = own.get("language") ?? language;
  if (chosen !== language) await loadLanguage(chosen);
  const lines = countLines(counts);
  if (saved.phone) lines.push(say("page.backup.restored_own"));
  return lines.join(" ") || say("page.backup.empty");
}

/** @param {any} room */
function isCircle(room) {
  return room?.kind === "circle";
}

/**
 * Return a sentence for each count that is not zero.
 * @param {Record<string, number>} counts By the last part of the sentence's key.
 */
function countLines(counts) {
  const counted = Object.entries(counts).filter(([, count]) => count);
  return counted.map(([name, count]) => say(`page.backup.${name}`, { count }));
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
