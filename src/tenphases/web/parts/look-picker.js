/** The picker for a player's colour and emblem. */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { EVERY_LOOK, emblem, partsOf } from "./emblem.js";

/**
 * Return a grid with a button for every look.
 * @param {number} current The look that is marked as chosen.
 * @param {number[]} taken The looks of other people, which cannot be picked.
 * @param {(look: number) => unknown} onpick
 */
export function lookPicker(current, taken, onpick) {
  const options = EVERY_LOOK.map((look) => {
    const parts = partsOf(look);
    const name = `${say(`page.emblem.${parts.emblem}`)}, ${say(`page.look_color.${parts.color}`)}`;
    const state = { "aria-pressed": look === current, disabled: taken.includes(look) };
    const onclick = () => onpick(look);
    return h("button", { type: "button", "aria-label": name, ...state, onclick }, emblem(look));
  });
  return h("div.looks", { role: "group", "aria-label": say("page.member.look") }, options);
}
