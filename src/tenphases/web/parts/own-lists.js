/** The lists of phases that this browser's owner has made. */
import { memory } from "../core/memory.js";

export const MOST_LISTS = 30;
export const LONGEST_NAME = 40;

/** @typedef {{id: string, name: string, phases: string[]}} OwnList */

/** @returns {OwnList[]} */
export function ownLists() {
  return memory.get("phase-lists") ?? [];
}

/**
 * One at a time, so that what another tab has saved meanwhile stays.
 * @param {OwnList} list
 */
export function keepList(list) {
  const lists = ownLists();
  const place = lists.findIndex(({ id }) => id === list.id);
  lists[place < 0 ? lists.length : place] = list;
  memory.set("phase-lists", lists);
}

/** @param {string} gone */
export function forgetList(gone) {
  memory.set(
    "phase-lists",
    ownLists().filter(({ id }) => id !== gone),
  );
}
