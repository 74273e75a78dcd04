/**
 * What is the person's own, which moves and is backed up with the tokens. Each item has a storage
 * key of its own and the time of its writing, and a removed item leaves a null behind. So two
 * copies merge item by item, and the later write wins.
 *
 * @typedef {{value: any, at: number}} OwnItem
 * @typedef {keyof typeof SINGLE | `${keyof typeof FAMILIES}.${string}`} OwnKey
 */
import { LANGUAGES } from "../core/words.js";
import { Store } from "./storage.js";

/** @typedef {(value: any) => boolean} Check */
/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(value: any, check: Check) => boolean} */
const isListOf = (value, check) => Array.isArray(value) && value.every((each) => check(each ?? {}));
/** @type {Check} */
const isTexts = (value) => isListOf(value, isText);

/** The items that there is one of, each with the check of a value that comes from elsewhere. */
const SINGLE = /** @satisfies {Record<string, Check>} */ ({
  name: isText,
  language: (value) => Object.keys(LANGUAGES).includes(value),
  "large-print": isFlag,
  muted: isFlag,
  "no-reactions": isFlag,
  "no-missing": isFlag,
  push: isFlag,
  order: (value) => value === "number" || value === "color",
  address: isText,
  "guided-offered": isFlag,
  "card-back": isText,
  felt: isText,
  "bot-game": ({ count, level, rules }) =>
    Number.isInteger(count) && isText(level) && isTexts(rules?.phases),
});

/** The items named `family.id`, by a lesson, a phase list's id, a game's code or a day. */
const FAMILIES = /** @satisfies {Record<string, Check>} */ ({
  taught: isFlag,
  list: ({ name, phases }) => isText(name) && isTexts(phases),
  dropped: isFlag,
  followed: isFlag,
  result: ({ solo, level }) =>
    solo
      ? isText(solo.key) && isTexts(solo.helps) && Array.isArray(solo.stars ?? [])
      : isText(level),
  review: ({ accuracy, decisions, lessons, puzzles }) =>
    [accuracy, decisions].every(Number.isFinite) &&
    isListOf(lessons, ({ lesson, count }) => isText(lesson) && Number.isFinite(count)) &&
    isListOf(puzzles, ({ due, puzzle }) => isText(due) && isTexts(puzzle?.players)),
  par: ({ turns, points }) => [turns, points].every(Number.isInteger),
});

const store = new Store("own.");
/** @type {Set<() => void>} */
const listeners = new Set();

store.listen(tellListeners);

export const own = {
  /**
   * @param {OwnKey} key
   * @returns {any} Null if there is no such item.
   */
  get(key) {
    return store.get(key)?.value ?? null;
  },

  /**
   * Write an item, unless it has that value already.
   * @param {OwnKey} key
   * @param {unknown} value Null removes it.
   */
  set(key, value) {
    if (JSON.stringify(value) === JSON.stringify(own.get(key))) return;
    // The item may have come from a device whose clock is ahead.
    const at = Math.max(Date.now(), (store.get(key)?.at ?? 0) + 1);
    store.set(key, { value, at });
    tellListeners();
  },

  /**
   * Return the id and the value of each item of a family.
   * @param {keyof typeof FAMILIES} family
   * @returns {[string, any][]}
   */
  family(family) {
    const present = store.entries(`${family}.`).filter(([, { value }]) => value !== null);
    return present.map(([id, { value }]) => [id, value]);
  },

  /** @returns {Record<string, OwnItem>} Every item by its key, removed ones too. */
  all() {
    return Object.fromEntries(store.entries());
  },

  /**
   * Take an item of another copy, if it is well formed and was written later than this copy's.
   * @param {string} key
   * @param {any} item
   */
  merge(key, item) {
    const { value, at } = item ?? {};
    if (!Number.isSafeInteger(at) || !isWellFormed(key, value)) return;
    const kept = store.get(key);
    // Of two writes in one millisecond, both copies must choose the same.
    const winsTie = at === kept?.at && JSON.stringify(value) > JSON.stringify(kept.value);
    if (at <= kept?.at && !winsTie) return;
    store.set(key, { value, at });
    tellListeners();
  },

  /** @param {() => void} listener Called after any tab changes an item. */
  listen(listener) {
    listeners.add(listener);
  },
};

/**
 * @param {string} key
 * @param {unknown} value
 */
function isWellFormed(key, value) {
  const [name, id] = key.split(".");
  const check = new Map(Object.entries(id ? FAMILIES : SINGLE)).get(name);
  return check !== undefined && value !== undefined && (value === null || check(value));
}

function tellListeners() {
  for (const listener of listeners) listener();
}
