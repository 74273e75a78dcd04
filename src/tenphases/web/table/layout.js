/**
 * How the board shares out the screen. It depends on the screen and the number of seats alone, so
 * nothing moves during a game.
 *
 * - `tight`: a phone upright, with the piles beside the buttons
 * - `tall`: a phone upright, with room for the piles in the middle
 * - `short`: a phone on its side
 * - `wide`: a tablet or a desktop
 *
 * @typedef {{kind: string, columns: number, row: number, perRow: number, card: number,
 *   cardHeight: number, pile: number}} Layout
 */

const TARGET = 44;
const MOST_IN_HAND = 11;
const CARD_SHAPE = 1.42;

/** Below this height a seat's row has no room for real cards. */
export const ROW_FOR_CARDS = 70;

/**
 * @param {number} width
 * @param {number} height
 * @param {number} seats
 * @returns {Layout}
 */
export function layoutFor(width, height, seats) {
  if (width >= 700 && height >= 600) return wide(width, height, seats);
  return width >= 560 && width > height
    ? short(width, height, seats)
    : upright(width, height, seats);
}

/** @type {typeof layoutFor} */
function upright(width, height, seats) {
  const card = Math.min(72, (width - 16 - 5 * 5) / 6);
  const spare = height - 234 - seats * (TARGET + 2);
  const cardHeight = clamp(54, 54 + spare / 8, card * CARD_SHAPE);
  const left = height - 48 - 2 * cardHeight - 18;
  const hand = { columns: 1, perRow: 6, card, cardHeight };
  const forRows = left - 54 - 110;
  if (forRows / seats < ROW_FOR_CARDS + 10) {
    return { kind: "tight", ...hand, row: clamp(TARGET, (left - 60) / seats - 2, 96), pile: 44 };
  }
  const row = Math.min(116, forRows / seats - 6);
  const band = left - 54 - seats * (row + 6);
  return { kind: "tall", ...hand, row, pile: clamp(52, (band - 44) / CARD_SHAPE, 88) };
}

/** @type {typeof layoutFor} */
function short(width, height, seats) {
  const card = Math.min(62, (width - 16) / MOST_IN_HAND - 4);
  const cardHeight = clamp(54, height / 5, card * CARD_SHAPE);
  const columns = seats > 2 ? 2 : 1;
  const row = clamp(TARGET, (height - 64 - cardHeight) / Math.ceil(seats / columns) - 4, 116);
  return { kind: "short", columns, row, perRow: MOST_IN_HAND, card, cardHeight, pile: 56 };
}

/** @type {typeof layoutFor} */
function wide(width, height, seats) {
  const others = seats - 1;
  const perRow = height > width ? 6 : MOST_IN_HAND;
  const fitting = width >= 1000 ? 3 : 2;
  const lines = Math.ceil(others / fitting);
  const card = Math.min(112, (width - 48) / perRow - 8, height / (perRow === 6 ? 13 : 8 + lines));
  const cardHeight = card * CARD_SHAPE;
  const pile = card * 0.95;
  const left =
    height - 130 - Math.ceil(MOST_IN_HAND / perRow) * (cardHeight + 8) - pile * CARD_SHAPE;
  const row = clamp(TARGET, left / (lines + 1) - 12, 164);
  return { kind: "wide", columns: Math.ceil(others / lines), row, perRow, card, cardHeight, pile };
}

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}
