/** The lists of phases that this browser's owner has made. */
import { own } from "../phone/own.js";

export const MOST_LISTS = 30;
export const LONGEST_NAME = 40;

/** @typedef {{id: string, name: string, phases: string[]}} OwnList */

/** @returns {OwnList[]} The oldest first, since an id begins with the time of its making. */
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
