/**
 * Checks whether a typed name is that of a circle's member, since it then most likely means them.
 */
/** @import {Person} from "../types.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";

const { compare } = new Intl.Collator(undefined, { sensitivity: "base" });

/**
 * @param {string} name
 * @param {string} typed
 */
export function isSameName(name, typed) {
  return compare(name, typed.trim()) === 0;
}

/**
 * If a member has the typed name, ask whether that member is meant.
 * @param {Person[]} members
 * @param {string} typed
 * @param {"self" | "player" | "guest"} whose Whether the name was typed as one's own, in a circle or
 *   at a table, or as a guest's.
 * @returns {Promise<{member: number | null} | null>} The id of the member who is meant, with
 *   `member: null` for someone else. Null if the question was left unanswered.
 */
export async function askIfMember(members, typed, whose) {
  const namesake = members.find(({ name }) => isSameName(name, typed));
  if (!namesake) return { member: null };
  const answers = whose === "guest" ? "guest" : "self";
  /** @type {{label: string, value: {member: number | null}, style?: string}[]} */
  const choices = [
    { label: say(`page.namesake.${answers}.other`), value: { member: null }, style: "plain" },
    { label: say(`page.namesake.${answers}.same`), value: { member: namesake.id } },
  ];
  const about = whose === "guest" && h("p", null, say("page.namesake.guest.about"));
  return ask(say(`page.namesake.${whose}`, { name: namesake.name }), choices, about);
}
