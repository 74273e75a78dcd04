/**
 * Computes the board's layout. It depends only on the screen size, the text size, the rules and the
 * number of seats, so nothing moves until a player joins or leaves. The rivals' seats scroll if
 * they do not fit. The race track goes across the top, unless that would make them scroll.
 *
 * - `tight`: a phone upright, with the piles beside the buttons
 * - `tall`: a phone upright, with room for the piles in the middle
 * - `short`: a phone on its side, with the piles beside the hand
 * - `round`: a tablet or a desktop, with the players round a table
 *
 * Sizes are in pixels: a seat is `seatWidth` by `row`, and the player's own `ownWidth` by `ownRow`.
 * @typedef {{kind: string, scale: number, columns: number, seatWidth: number, row: number,
 *   ownWidth: number, ownRow: number, perRow: number, card: number, cardHeight: number,
 *   pile: number, pileHeight: number, hasButtonGrid: boolean, fits: boolean}} Seating
 * @typedef {Seating & {track: number, hasPhaseNames: boolean}} Layout `track` is its height, or 0.
 * @typedef {(width: number, height: number, seats: number, scale: number) => Seating} Arrange
 */
import { hasRace } from "../parts/track.js";

export const TARGET = 44;
const MOST_IN_HAND = 11;
const CARD_SHAPE = 1.42;
const LOWEST_CARD = 54;
const TWO_BUTTONS_HIGH = 2 * TARGET + 8;
/** The text scale from which a seat no longer fits on one line. */
const LARGE = 1.2;
/**
 * Pixels at the default text size: the track's height without and with the phases' names, and the
 * width of one name.
 */
const [TRACK, NAMED_TRACK, PHASE_NAME] = [30, 68, 95];

/**
 * The CSS grid area of each rival, clockwise, by the number of rivals. round-table.css has the
 * grid.
 */
export const AREAS_ROUND_TABLE = [
  [],
  ["2 / 2 / 3 / 6"],
  ["2 / 1 / 3 / 4", "2 / 4 / 3 / 7"],
  ["3 / 1 / 5 / 3", "2 / 2 / 3 / 6", "3 / 5 / 5 / 7"],
  ["3 / 1 / 5 / 3", "2 / 2 / 3 / 4", "2 / 4 / 3 / 6", "3 / 5 / 5 / 7"],
  ["4 / 1 / 5 / 3", "3 / 1 / 4 / 3", "2 / 2 / 3 / 6", "3 / 5 / 4 / 7", "4 / 5 / 5 / 7"],
  [
    "4 / 1 / 5 / 3",
    "3 / 1 / 4 / 3",
    "2 / 2 / 3 / 4",
    "2 / 4 / 3 / 6",
    "3 / 5 / 4 / 7",
    "4 / 5 / 5 / 7",
  ],
];

/**
 * Return the height of a seat that has its name above its groups.
 * @param {number} scale The text scale, from `printScale`.
 */
export function stackedRow(scale) {
  return 20 * scale + TARGET + 6;
}

/**
 * Return the height of a seat that has its name, its groups and its last turn one under another.
 * @param {number} scale The text scale, from `printScale`.
 */
export function fullRow(scale) {
  return stackedRow(scale) + 22 * scale + 12 * Number(scale < LARGE);
}

/**
 * Return the roomiest layout that fits a screen of this size, or one that scrolls if none fits.
 * @param {number} width
 * @param {number} height
 * @param {number} seats
 * @param {number} scale
 * @param {import("../types.js").Rules} rules
 * @returns {Layout}
 */
export function layoutFor(width, height, seats, scale, rules) {
  const step = (Math.min(width, 1600) - 32) / (rules.phases.length + 1);
  const mayName = rules.phase_order !== "any" && step >= PHASE_NAME * scale;
  const phone = width >= 560 && width > height ? short : upright;
  const tracks = hasRace(rules) ? [TRACK, 0] : [0];
  const tried = (/** @type {Arrange} */ arrange) => (/** @type {number} */ track) => ({
    ...arrange(width, height - track * scale, seats, scale),
    track: track * scale,
    hasPhaseNames: track === NAMED_TRACK,
  });
  const layouts = [
    ...(hasRace(rules) && mayName ? [NAMED_TRACK, ...tracks] : tracks).map(tried(round)),
    ...tracks.map(tried(phone)),
  ];
  return layouts.find(({ fits }) => fits) ?? layouts[layouts.length - 1];
}

/** @param {number} scale */
function lowestRows(scale) {
  return scale < LARGE ? [TARGET, TARGET] : [fullRow(scale), stackedRow(scale)];
}

/** @type {Arrange} */
function upright(width, height, seats, scale) {
  const [lowest, lowestOwn] = lowestRows(scale);
  const seatWidth = Math.min(width - 8, 720);
  const card = Math.min(72 * scale, (width - 12 - 5 * 4) / 6);
  const lowestBar = width < 350 * scale ? TWO_BUTTONS_HIGH : 52;
  const free = height - (scale < LARGE ? 48 : 46 * scale) - 16;
  const spare = free - lowestBar - 2 * LOWEST_CARD - seats * (lowest + 2);
  const cardHeight = clamp(
    LOWEST_CARD * Math.min(scale, 1.15),
    LOWEST_CARD + spare / 9,
    card * CARD_SHAPE,
  );
  const left = free - 2 * cardHeight;
  const shared = { scale, columns: 1, seatWidth, ownWidth: seatWidth, perRow: 6, card, cardHeight };

  const forRows = left - 56 - 100 - 20 * scale;
  if (forRows / seats >= Math.max(lowest, stackedRow(scale) + 10) + 6) {
    const row = Math.min(132 * scale, forRows / seats - 6);
    const ownRow = Math.min(row, 104 * scale);
    const band = left - 56 - (seats - 1) * (row + 6) - ownRow;
    const pile = clamp(56, (band - 24 - 20 * scale) / CARD_SHAPE, 100);
    const piles = { pile, pileHeight: pile * CARD_SHAPE, hasButtonGrid: false };
    return { kind: "tall", fits: true, ...shared, row, ownRow, ...piles };
  }
  const bar = clamp(lowestBar, lowestBar + spare / 5, TWO_BUTTONS_HIGH);
  const row = clamp(lowest, (left - bar) / seats - 2, 116 * scale);
  const hasButtonGrid = bar === TWO_BUTTONS_HIGH;
  const pile = clamp(
    TARGET,
    (bar - 8) / CARD_SHAPE,
    hasButtonGrid ? (width - 200) / 2 : (width - 256) / 2,
  );
  const piles = { pile, pileHeight: Math.max(bar - 8, 48), hasButtonGrid };
  return {
    kind: "tight",
    fits: (left - bar) / seats - 2 >= lowest,
    ...shared,
    row,
    ownRow: clamp(lowestOwn, (left - bar) / seats - 2, row),
    ...piles,
  };
}

/** @type {Arrange} */
function short(width, height, seats, scale) {
  const [lowest, lowestOwn] = lowestRows(scale);
  const inner = Math.min(width, 1400) - 8;
  const card = Math.min(92, (inner - 12) / (MOST_IN_HAND + 2) - 3);
  const cardHeight = clamp(LOWEST_CARD, height / 5.5, card * CARD_SHAPE);
  const columns = seats > 2 && inner >= 600 ? 2 : 1;
  const lines = Math.ceil((seats - 1) / columns) + 1;
  const free = height - 48 - cardHeight - 16;
  const row = clamp(lowest, free / lines - 4, 140 * scale);
  const ownRow = clamp(lowestOwn, free / lines - 4, 104 * scale);
  const half = inner / 2 - 2;
  const seatWidth = columns > 1 ? half : Math.min(inner, 720);
  const piles = { pile: card, pileHeight: cardHeight, hasButtonGrid: ownRow >= TWO_BUTTONS_HIGH };
  const hand = { perRow: MOST_IN_HAND, card, cardHeight };
  return {
    kind: "short",
    fits: free / lines - 4 >= lowest,
    scale,
    columns,
    seatWidth,
    row,
    ownWidth: half,
    ownRow,
    ...hand,
    ...piles,
  };
}

/** @type {Arrange} */
function round(width, height, seats, scale) {
  const isUpright = height > width;
  const inner = Math.min(width, 1600) - 32;
  const perRow = isUpright ? 6 : MOST_IN_HAND;
  const card = Math.min(112, inner / perRow - 8, height / (isUpright ? 14 : 9));
  const cardHeight = card * CARD_SHAPE;
  const area = height - 64 - 36 - Math.ceil(MOST_IN_HAND / perRow) * (cardHeight + 8);
  const row = Math.min(seats > 3 ? 180 * scale : 220, area / 3 - 20);
  const ownWidth = inner * 0.4 - 16;
  const seatWidth =
    seats > 3
      ? Math.min(inner * 0.3 - 12, 400 * scale)
      : Math.min(inner / (seats - 1) - 24, inner * 0.66, 680);
  const ownRow = Math.min(row, 150);
  const middle = area - row - ownRow - 44 - 20 * scale - (isUpright ? 120 : 0);
  const pile = clamp(
    TARGET,
    middle / CARD_SHAPE,
    Math.min(card * 1.15, isUpright ? ownWidth / 3 : (ownWidth - 190 * scale) / 2.5),
  );
  const piles = { pile, pileHeight: pile * CARD_SHAPE, hasButtonGrid: true };
  const seating = { columns: 1, seatWidth, row, ownWidth, ownRow };
  const sideWidth = seats > 3 ? seatWidth : ownWidth * 0.7;
  const fits = row >= fullRow(scale) + 8 * scale && sideWidth >= 215 * scale;
  return { kind: "round", fits, scale, ...seating, perRow, card, cardHeight, ...piles };
}

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
export function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}
