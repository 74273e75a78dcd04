/** @import {Rules, Standing} from "../types.js" */

import { h } from "../core/dom.js";
import { isLargePrint } from "../core/print.js";
import { say } from "../core/words.js";
import { KINDS } from "../engine.js";
import { cardFace } from "./card.js";

/** @typedef {{kind: string, size: number}} Group */

/** The longest captions, in characters, that fit a seat's row on a phone. */
const LONGEST_CAPTIONS = 26;
const LONGEST_UNBROKEN_IN_LARGE_PRINT = 12;

/**
 * Parse a phase into its groups.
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
export function groupName({ kind, size }) {
  return say(`group.${kind}`, { size });
}

/**
 * Return a phase's name in words. No-break spaces let a line break between the groups, but inside a
 * group's name only if that name is long.
 * @param {string} phase
 */
export function phaseName(phase) {
  const longest = isLargePrint() ? LONGEST_UNBROKEN_IN_LARGE_PRINT : LONGEST_CAPTIONS;
  const names = groupsOf(phase)
    .map(groupName)
    .map((name) => (name.length > longest ? name : name.replaceAll(" ", "\u00a0")));
  return names.join("\u00a0+ ");
}

/**
 * Return a phase drawn as slots for its cards, each group marked with what its cards must share.
 * @param {string} phase
 * @param {number} [room] The space for the captions, in characters.
 * @param {(string | null)[][]} [filled] For each group, the cards to show faintly in its slots.
 */
export function phaseSlots(phase, room = LONGEST_CAPTIONS, filled = []) {
  const groups = groupsOf(phase);
  const names = groups.map(groupName);
  const isLong = groups.length > 1 && names.join(" ").length > room;
  const captions = groups.map(({ kind, size }, index) =>
    isLong ? say(`page.group_short.${kind}`, { size }) : names[index],
  );
  const fits = captions.join(" ").length <= room;
  return groups.map(({ kind, size }, index) => {
    const { traits, rises } = KINDS[kind];
    const marks = Object.fromEntries(traits.map((trait) => [`by-${trait}`, true]));
    const slots = Array.from({ length: size }, (_, place) => {
      const card = filled[index]?.[place];
      const props = { class: { filled: card }, style: { "--rise": (place + 1) / size } };
      return h("span.slot", props, card && cardFace(card));
    });
    return h(
      "span.slots",
      { class: { rises, fits, ...marks } },
      h("span.slot-row", null, slots),
      h("span.caption", null, captions[index]),
    );
  });
}

/**
 * Return a row of example cards that make the group.
 * @param {Group} group
 * @param {number} [index] The group's position in its phase, which varies the example.
 */
export function groupExample({ kind, size }, index = 0) {
  const { examples } = KINDS[kind];
  const cards = examples[index % examples.length].split(" ").slice(0, size);
  return h(
    "span.card-row",
    null,
    cards.map((card) => cardFace(card)),
  );
}

/** @param {string} phase */
export function phaseExample(phase) {
  return h("span.groups", { "aria-hidden": true }, groupsOf(phase).map(groupExample));
}

/**
 * Return a list entry for a phase: its number, its name and its example cards.
 * @param {string} phase
 * @param {number} number
 */
function phaseEntry(phase, number) {
  return [
    h("span.phase-badge", null, number),
    h("span.phase-words", null, phaseName(phase), phaseExample(phase)),
  ];
}

/** @param {string[]} phases */
export function phaseList(phases) {
  const items = phases.map((phase, place) => h("li", null, phaseEntry(phase, place + 1)));
  return h("ol.phase-list", null, items);
}

/**
 * Return a list of buttons for choosing a phase.
 * @param {string[]} phases
 * @param {number[]} places The numbers, from 1, of the phases to offer.
 * @param {number | null | undefined} chosen
 * @param {(place: number) => unknown} choose
 */
export function phaseChoices(phases, places, chosen, choose) {
  const items = places.map((place) => {
    const props = { type: "button", "aria-pressed": place === chosen, "data-phase": place };
    const pick = { ...props, onclick: () => choose(place) };
    return h("li", { key: place }, h("button.choice", pick, phaseEntry(phases[place - 1], place)));
  });
  return h("ol.phase-list.choices", null, items);
}

/**
 * Return the number and name of the phase attempted in a round, or words saying that none is
 * chosen.
 * @param {number | null} number
 * @param {{phases: string[]}} rules
 */
export function goalName(number, { phases }) {
  if (number === null) return say("page.choice.none");
  return `${say("page.phase_n", { number })}: ${phaseName(phases[number - 1])}`;
}

/**
 * Return a player's progress in words: their phase, how many phases they have completed if the
 * order is free, or that they have finished.
 * @param {Standing} standing
 * @param {Rules} rules
 */
export function progressName({ phase, completed, left }, { phases, phase_order }) {
  if (!left.length) return say("page.finish");
  return phase_order === "any"
    ? say("page.completed", { done: completed.length, all: phases.length })
    : say("page.phase_n", { number: phase });
}
