/** The custom lists of phases that this browser's user has saved. */
import { own } from "../phone/own.js";

export const MOST_LISTS = 30;
export const LONGEST_NAME = 40;

/** @typedef {{id: string, name: string, phases: string[]}} OwnList */

/**
 * Return the saved lists, oldest first. An id begins with its creation time, so ids sort by age.
 * @returns {OwnList[]}
 */
export function ownLists() {
  const lists = own.family("list").map(([id, list]) => ({ id, ...list }));
  return lists.sort((a, b) => a.id.localeCompare(b.id));
}

/** @param {OwnList} list */
export function keepList({ id, name, phases }) {
  own.set(`list.${id}`, { name, phases });
}

/** @param {string} id */
export function forgetList(id) {
  own.set(`list.${id}`, null);
}
