/**
 * A whole phone in one file: its games, its tokens and what is the person's own.
 * docs/programming/formats.md describes this stored format.
 */

import { Refusal } from "../core/api.js";
import { today } from "../core/days.js";
import { h } from "../core/dom.js";
import { saveFile } from "../core/download.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { language, loadLanguage, say } from "../core/words.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { button, fileButton } from "../parts/controls.js";
import { refreshPhone } from "../people/refresh.js";
import { own } from "../phone/own.js";
import { mergeSnapshot, takeSnapshot } from "../phone/snapshot.js";
import { causeOf } from "./connection.js";
import { read, records } from "./database.js";
import { recallTokens } from "./games.js";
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
  const reporting = (work) => work.then(tell, (error) => tell(explained(error)));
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

/** @param {unknown} error A refusal, or the database's own error. */
function explained(error) {
  if (error instanceof Refusal) return error.message;
  if (causeOf(error) === "forbidden") return say("refusal.storage_forbidden");
  python.noteStorageLost();
  return say("refusal.storage_failed");
}

/** It needs no Python, so games can be saved from a browser that no longer runs them. */
async function save() {
  const games = [];
  const rooms = await records();
  for (const { code, tokens } of rooms) {
    const entries = (await read(code)).map(({ at, body }) => ({ at, body }));
    if (entries.length) games.push({ code, tokens, entries });
  }
  const phone = takeSnapshot();
  if (!games.length && !Object.keys(phone.own).length) return say("page.backup.nothing");
  const written = JSON.stringify({ format: FORMAT, version: VERSION, games, phone });
  const name = `tenphases-games-${today()}.json`;
  const outcome = await saveFile(new File([written], name, { type: "application/json" }));
  if (outcome === "cancelled") return say("page.backup.cancelled");
  if (outcome === "unknown") return say("page.backup.unknown");
  const shown = rooms.filter(({ index }) => !["unnamed", "deleted"].includes(index?.status ?? ""));
  const circles = shown.filter(({ code }) => code.length === CIRCLE_ID_LENGTH).length;
  const counts = { saved: shown.length - circles, saved_circles: circles };
  const where = outcome === "downloaded" ? [say("page.backup.in_downloads")] : [];
  return [...countLines(counts), say("page.backup.saved_own"), ...where].join(" ");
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
  if (!saved && (await beginsAsOurs(file))) return say("page.backup.cut");
  if (saved?.format === FORMAT && saved.version > VERSION) return say("page.backup.newer");
  if (saved?.format !== FORMAT || !Array.isArray(saved.games)) {
    return say("page.backup.not_ours", { open: say("page.open_record") });
  }
  tell(say("page.backup.progress"));
  mergeSnapshot(saved.phone);
  const rooms = await new Blob([JSON.stringify(saved.games)]).arrayBuffer();
  const counts = await python.ask({ type: "restore" }, rooms).finally(recallTokens);
  await refreshPhone({ thoroughly: true });
  const chosen = own.get("language") ?? language;
  if (chosen !== language) await loadLanguage(chosen);
  const lines = countLines(counts);
  if (saved.phone) lines.push(say("page.backup.restored_own"));
  return lines.join(" ") || say("page.backup.empty");
}

/**
 * Whether the file begins as a file of saved games does, as far as it goes.
 * @param {File} file
 */
async function beginsAsOurs(file) {
  const ours = `{"format":"${FORMAT}"`;
  const start = (await file.slice(0, 100).text()).replace(/\s/g, "");
  return ours.startsWith(start.slice(0, ours.length));
}

/**
 * Return a sentence for each count that is not zero.
 * @param {Record<string, number>} counts By the last part of the sentence's key.
 */
function countLines(counts) {
  const counted = Object.entries(counts).filter(([, count]) => count);
  return counted.map(([name, count]) => say(`page.backup.${name}`, { count }));
}
