/** A person's "look": one number that picks both their colour and their emblem. */
import { h } from "../core/dom.js";
import { COLORS, LOOKS } from "../engine.js";

/**
 * The emblems, as filled SVG paths on a 24 × 24 grid. None is the shape that marks a card colour,
 * and none looks like a rank.
 */
const EMBLEMS = {
  heart: "M12 20C5 15 3.5 12 3.5 9a4.4 4.4 0 0 1 8.5-1.7A4.4 4.4 0 0 1 20.5 9c0 3-1.5 6-8.5 11z",
  moon: "M13 3.5a8.5 8.5 0 1 0 7.5 11.7A7 7 0 0 1 13 3.5z",
  leaf: "M20 4C9 4 4.5 8 5.5 15.5L14 10l-9.7 9 1.2 1.2 2-2C16 20.5 20 14 20 4z",
  apple:
    "M12 8.6C7 5.6 3.4 9.6 4.8 14.8 6 19.4 9 21.8 12 20.2c3 1.6 6-.8 7.2-5.4C20.6 9.6 17 5.6 12 8.6zM11.8 7C11.8 4 13.6 2.6 16.4 2.6 16.4 5.4 14.6 7 11.8 7z",
  bolt: "M14.5 2.5L5.5 13.5H11l-1.5 8 9-11H13z",
  fish: "M2.5 7.5l4 3C10 4.5 18 5.5 21.5 12 18 18.5 10 19.5 6.5 13.5l-4 3zM16.5 9.7a1.2 1.2 0 1 0 .01 0z",
  cat: "M5 4l4.5 3.5h5L19 4l1 9.5c0 9-16 9-16 0zM9 11.5a1.3 1.3 0 1 0 .01 0zM15 11.5a1.3 1.3 0 1 0 .01 0z",
  flower:
    "M8.5 8.5c-2.5-8 9.5-8 7 0 8-2.5 8 9.5 0 7 2.5 8-9.5 8-7 0-8 2.5-8-9.5 0-7zM12 10a2 2 0 1 0 .01 0z",
  boat: "M11 3v11.5H4.5zM12.5 5.5l6 9h-6zM3 16h18l-3.5 4.5h-11z",
  mushroom:
    "M3 13C3 1 21 1 21 13zM10 14h4l1 6.5H9zM9 6.8a1.4 1.4 0 1 0 .01 0zM15 8.2a1.4 1.4 0 1 0 .01 0z",
  drop: "M12 3c4 5.5 6.5 8 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 11 8 8.5 12 3z",
  bell: "M4 17l2-3V10c0-8.5 12-8.5 12 0v4l2 3zM9.5 18h5a2.5 2.5 0 0 1-5 0z",
  house: "M12 3.5l9 8.5h-2.5v8H14v-5h-4v5H5.5v-8H3z",
  tree: "M12 2.5l5 6.5h-2.2l4.7 8.5h-6V21h-3v-3.5h-6L9.2 9H7z",
  umbrella: "M3 12.5C3 .8 21 .8 21 12.5h-8V18c0 4.5-6 4-6 0h2c0 1.5 2 1.7 2 0v-5.5z",
};
const NAMES = /** @type {(keyof typeof EMBLEMS)[]} */ (Object.keys(EMBLEMS));

export const EVERY_LOOK = Array.from({ length: LOOKS }, (_, look) => look);

/** @param {number} look */
export function colorOf(look) {
  return `var(--series-${look % COLORS})`;
}

/**
 * Return a look's emblem name and colour number, from which their message keys are built.
 * @param {number} look
 * @returns {{emblem: string, color: number}}
 */
export function partsOf(look) {
  return { emblem: NAMES[look % NAMES.length], color: look % COLORS };
}

/**
 * Return a look's emblem as an SVG. Screen readers skip it, since it always stands beside a name.
 * @param {number} look
 */
export function emblem(look) {
  return h(
    "svg.emblem",
    { viewBox: "-3 -3 30 30", "aria-hidden": true, style: { background: colorOf(look) } },
    h("path", { d: EMBLEMS[NAMES[look % NAMES.length]] }),
  );
}
