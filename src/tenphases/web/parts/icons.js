import { h } from "../core/dom.js";

/** Each icon's outline, as an SVG path on a 24 × 24 grid. */
const PATHS = {
  away: "M3 9c5-5 13-5 18 0M7 13.5c3-3 7-3 10 0M12 18v.2M4 3l16 18",
  back: "M14 6l-6 6 6 6",
  bot: "M12 4v4M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM9 13v2M15 13v2",
  cards:
    "M12.5 4l8 1.7a1 1 0 0 1 .8 1.2l-2.7 12.7a1 1 0 0 1-1.2.8l-8-1.7a1 1 0 0 1-.8-1.2l2.7-12.7a1 1 0 0 1 1.2-.8zM7.5 5.5L3.3 6.6a1 1 0 0 0-.7 1.2l2.6 9.7",
  check: "M5 13l4.5 4.5L19 7",
  circle:
    "M12 3a2.2 2.2 0 1 0 .01 0zM5 15a2.2 2.2 0 1 0 .01 0zM19 15a2.2 2.2 0 1 0 .01 0zM7 6.6a8 8 0 0 0-3 5M17 6.6a8 8 0 0 1 3 5M9 20.4a8 8 0 0 0 6 0",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  down: "M12 5v14M6 13l6 6 6-6",
  edit: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  flag: "M6 21V4M6 5h13l-3 4 3 4H6",
  flame: "M12 3c.5 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2.5-4.5 0 2 1 3 2 3C10 9 10 6 12 3z",
  friends:
    "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20c0-7 12-7 12 0M16 5.5a3 3 0 0 1 0 5.5M18 15c2 1 3 2.5 3 5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  hit: "M6 18L18 6M9 6h9v9",
  log: "M5 7v.2M5 12v.2M5 17v.2M9.5 7H20M9.5 12H20M9.5 17H17",
  medal: "M12 3a5.5 5.5 0 1 0 .01 0zM8.7 13L7 21l5-2.5 5 2.5-1.7-8",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M6 9l6 6 6-6",
  network: "M3 9c5-5 13-5 18 0M6.5 12.5c3-3 8-3 11 0M10 16c1.2-1 2.8-1 4 0M12 19.5v.2",
  next: "M10 6l6 6-6 6",
  pad: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 8h6M9 12h6M9 16h3",
  pause: "M9 6v12M15 6v12",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  puzzle: "M5 8h4a2.5 2.5 0 1 1 4 0h4v4a2.5 2.5 0 1 1 0 4v4H5z",
  react: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9.5v.5M15 9.5v.5M8 14c2 3 6 3 8 0",
  rules: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5c0-3 5-3 5 0 0 2-2.5 2-2.5 4M12 16.8v.2",
  screen: "M4 5h16a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8 21h8M12 17v4",
  skip: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 17.5l11-11",
  sort: "M4 7h7M4 12h5M4 17h3M17 5v14M13 15l4 4 4-4",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 3v1.5M12 19.5V21M3 12h1.5M19.5 12H21M5.6 5.6l1.1 1.1M17.3 17.3l1.1 1.1M5.6 18.4l1.1-1.1M17.3 6.7l1.1-1.1",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6M8 20h8",
  undo: "M9 5L4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  up: "M12 19V5M6 11l6-6 6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [props]
 */
export function iconButton(name, label, onclick, props) {
  const named = { type: "button", key: name, "aria-label": label, title: label };
  return h("button.icon-button", { ...named, onclick, ...props }, icon(name));
}
