/** Sends the server's copy of this phone what has changed. The server merges, and never replaces. */
/** @import {CopyNote, Snapshot} from "./copy.js" */
import { redraw } from "../core/redraw.js";
import { mergeSnapshot, onSnapshotChange, takeSnapshot } from "../phone/snapshot.js";
import { digestOf, needsSaving, notes, post } from "./copy.js";

const PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 300_000;
/** After so many new copies in a row, the browser is taken to refuse the cookie. */
const MOST_NEW_COPIES = 3;
const TOO_LARGE = 413;

/** @type {Snapshot} */
const NOTHING = { tokens: [], own: {} };

/** @type {{id: string | null | undefined, snapshot: Snapshot}} What that copy is known to hold. */
let saved = { id: null, snapshot: NOTHING };
let isStarted = false;
let timer = 0;
let failures = 0;
let newCopies = 0;

/** @param {Snapshot | null} known What the copy holds, if that is known. */
export function startSaving(known) {
  if (isStarted) return;
  isStarted = true;
  saved = { id: notes.get("copy")?.id, snapshot: known ?? NOTHING };
  onSnapshotChange(() => saveAfter(PAUSE_MS));
  const hurry = () => timer && save();
  addEventListener("pagehide", hurry);
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  save();
}

/** @param {number} pause */
function saveAfter(pause) {
  clearTimeout(timer);
  timer = setTimeout(save, pause);
}

async function save() {
  clearTimeout(timer);
  timer = 0;
  const snapshot = takeSnapshot();
  /** @type {CopyNote | null} */
  const note = notes.get("copy");
  // Tokens that went with the whole storage were not forgotten on purpose.
  if (!note) saved = { id: null, snapshot: NOTHING };
  if (note?.digest === digestOf(snapshot)) saved = { id: note.id, snapshot };
  if (!needsSaving(snapshot)) return;
  // Another tab may have begun a new copy, which lacks what this one sent to the old.
  const held = note?.id === saved.id ? saved.snapshot : NOTHING;
  const changes = { ...additions(held, snapshot), forgotten: forgotten(saved.snapshot, snapshot) };
  try {
    const answer = await post("save", { id: note?.id, ...changes });
    failures = 0;
    if (note && !notes.get("copy")) return; // wiped meanwhile
    if (answer.snapshot) return adopt(answer.id, answer.snapshot);
    newCopies = 0;
    saved = { id: answer.id, snapshot };
    notes.set("copy", { id: answer.id, digest: digestOf(snapshot), at: Date.now() });
  } catch (error) {
    if (error instanceof Response && error.status === TOO_LARGE) return;
    saveAfter(Math.min(LONGEST_PAUSE_MS, PAUSE_MS * 2 ** ++failures));
  }
}

/**
 * Take up a new copy, and save everything once more: another tab's new cookie may have replaced
 * this one's.
 * @param {string | null} id
 * @param {Snapshot} copy
 */
function adopt(id, copy) {
  mergeSnapshot(copy);
  saved = { id: null, snapshot: copy };
  notes.set("copy", { id, digest: "", at: Date.now() });
  if (++newCopies < MOST_NEW_COPIES) saveAfter(PAUSE_MS);
  redraw();
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function additions(before, now) {
  const had = new Set(before.tokens.map(({ room, token }) => `${room}.${token}`));
  const written = Object.entries(now.own).filter(([key, { at }]) => at !== before.own[key]?.at);
  return {
    tokens: now.tokens.filter(({ room, token }) => !had.has(`${room}.${token}`)),
    own: Object.fromEntries(written),
  };
}

/**
 * @param {Snapshot} before
 * @param {Snapshot} now
 */
function forgotten(before, now) {
  const has = new Set(now.tokens.map(({ token }) => token));
  return before.tokens.map(({ token }) => token).filter((token) => !has.has(token));
}
