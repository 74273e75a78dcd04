/** The picture that stands by a player's name: a person's emblem, or the face of a bot's level. */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { colorOf, emblem } from "./emblem.js";

/**
 * The face of each bot level, as SVG paths on a 24 × 24 grid: its head, its dark parts and its
 * lines. `look` picks its colour when the bot is not in a seat.
 * @type {Record<string, {look: number, head: string, dark: string, lines: string} | undefined>}
 */
const CHARACTERS = {
  beginner: {
    look: 2,
    head: "M12 6a8.5 8.5 0 1 0 .01 0zM11.4 6.5V4C8 4.5 6.5 3 6.5.5 10 0 11.5 1 12 2.5 12.7 .5 14.5-.5 17.5 0 17.5 3 15.5 4.5 12.6 4v2.5z",
    dark: "M8.6 11a2.1 2.4 0 1 0 .01 0zM15.4 11a2.1 2.4 0 1 0 .01 0zM12 17.7a1.2 1.3 0 1 0 .01 0z",
    lines: "",
  },
  easy: {
    look: 8,
    head: "M9 7h6a7.5 7.5 0 0 1 0 15H9A7.5 7.5 0 0 1 9 7zM6 .8a2.2 2.2 0 1 0 .01 0zM18 .8a2.2 2.2 0 1 0 .01 0zM6 4l1.2-.5L9.5 8H8zM18 4l-1.2-.5L14.5 8H16z",
    dark: "M8.3 15.5h7.4a3.7 3.9 0 0 1-7.4 0z",
    lines: "M5.5 13q2-3.2 4 0M14.5 13q2-3.2 4 0",
  },
  normal: {
    look: 1,
    head: "M6.5 5.5h11a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3h-11a3 3 0 0 1-3-3v-10a3 3 0 0 1 3-3zM.8 11h3v5h-3zM20.2 11h3v5h-3zM12-.8a2 2 0 1 0 .01 0zM11.3 2h1.4v4h-1.4z",
    dark: "M7 9.5h3.4v4.4H7zM13.6 9.5H17v4.4h-3.4z",
    lines: "M8.5 17.5h4.5q2 0 2.8-1.2",
  },
  expert: {
    look: 4,
    head: "M5.5 6h13l1.8 10.5Q20 23 12 23t-8.3-6.5z",
    dark: "M12-.5l11 4.5-4.5 1.9v2H5.5v-2L1 4zM8.2 12a.9 .9 0 1 0 .01 0zM15.8 12a.9 .9 0 1 0 .01 0zM12 17.3q3-1.3 5 1.9-3.5 1.2-5-.5-1.5 1.7-5 .5 2-3.2 5-1.9z",
    lines: "M8.2 10a2.9 2.9 0 1 0 .01 0zM15.8 10a2.9 2.9 0 1 0 .01 0zM11.1 12.6h1.8",
  },
};

/** @typedef {{look: number, bot?: string | null, has_left?: boolean}} Pictured */

/**
 * Return whether a player is a bot with its own face, and not a bot that took over a person's seat.
 * @param {Pictured} player
 */
export function isCharacter({ bot, has_left }) {
  return !has_left && CHARACTERS[bot ?? ""] !== undefined;
}

/** @param {Pictured} player */
export function avatar(player) {
  return isCharacter(player) ? botFace(player.bot ?? "", player.look) : emblem(player.look);
}

/**
 * Return the label for choosing a bot level: the bot's face, its name and the level's name.
 * @param {string} level
 */
export function botCard(level) {
  const [name] = say(`bot.names.${level}`).split(" ");
  const words = [h("b", null, name), h("small", null, say(`page.level.${level}`))];
  return h("span.bot-card", null, botFace(level), h("span", null, words));
}

/**
 * Return the face of a bot level, in the colour of `look` if given, or else in the level's own.
 * @param {string} level
 * @param {number} [look]
 */
export function botFace(level, look) {
  const { head, dark, lines, look: own = 0 } = CHARACTERS[level] ?? {};
  const style = { background: colorOf(look ?? own) };
  return h(
    "svg.emblem.bot-face",
    { viewBox: "-3 -3 30 30", "aria-hidden": true, style },
    h("path.head", { d: head }),
    h("path.dark", { d: dark }),
    h("path.lines", { d: lines }),
  );
}
