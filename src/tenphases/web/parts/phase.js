import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { cardFace } from "./card.js";

/** @typedef {{kind: string, size: number}} Group */

/**
 * @param {string} phase Like `set3+run4`.
 * @returns {Group[]}
 */
export function groupsOf(phase) {
  return phase.split("+").map((group) => ({
    kind: group.replace(/\d+/, ""),
    size: Number(group.replace(/\D+/, "")),
  }));
}

/** @param {Group[]} groups */
export function phaseOf(groups) {
  return groups.map(({ kind, size }) => kind + size).join("+");
}

/** @param {Group} group */
function groupName({ kind, size }) {
  return say(`group.${kind}`, { size });
}

/**
 * A line may break between a phase's groups, but not inside one.
 * @param {string} phase
 */
export function phaseName(phase) {
  const names = groupsOf(phase).map((group) => groupName(group).replaceAll(" ", "\u00a0"));
  return names.join("\u00a0+ ");
}

/**
 * The phase as empty places for its cards.
 * @param {string} phase
 */
export function phaseSlots(phase) {
  return groupsOf(phase).map((group, _, groups) => {
    const brief = groups.length > 2 && say(`page.group_short.${group.kind}`, { size: group.size });
    const slots = Array.from({ length: group.size }, (_, place) =>
      h("span.slot", { style: { "--rise": (place + 1) / group.size } }),
    );
    return h(
      `span.slots.${group.kind}`,
      null,
      h("span.slot-row", null, slots),
      h("span.caption", null, brief || groupName(group)),
    );
  });
}

/**
 * The phase as cards that would make it.
 * @param {string} phase
 */
export function phaseExample(phase) {
  const groups = groupsOf(phase).map(({ kind, size }, index) => {
    const faces = Array.from({ length: size }, (_, place) => {
      const color = "RBYG"[(index + place) % 4];
      if (kind === "set") return cardFace(color + [7, 4, 11, 2][index]);
      if (kind === "run") return cardFace(color + (place + 2 + (index % 2)));
      return cardFace("BGRY"[index] + [2, 10, 5, 8, 1, 12, 7, 3, 11, 5][place]);
    });
    return h("span.card-row", null, faces);
  });
  return h("span.groups", { "aria-hidden": true }, groups);
}
