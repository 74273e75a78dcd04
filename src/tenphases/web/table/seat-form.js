/**
 * The layout of one seat within its space. The form's `name` is one of:
 *
 * - `line`: the name, the groups and the last turn side by side
 * - `stacked`: the name above the groups, with the last turn beside both
 * - `full`: the name, the groups and the last turn, one under another
 *
 * @typedef {{name: string, hasWords: boolean, groupsWidth: number, height: number,
 *   scale: number}} SeatForm `height` is that of a card in a group. `hasWords` says whether the
 *   last turn is shown with words instead of signs.
 */
import { clamp, fullRow, stackedRow, TARGET } from "./layout.js";

/** Widths of a seat's parts, in pixels at the default text size. */
const [WHO, MARK, SIGNS, WORDS, NARROWEST_CARD, CHIP, GAP] = [118, 14, 48, 118, 19, 60, 6];

/**
 * Choose the layout for a seat that has the given space and contents.
 * @param {{width: number, row: number, scale: number, isLow?: boolean}} space The seat's width and
 *   height (`row`), and the text scale. With `isLow`, the last turn never goes beneath the cards.
 * @param {{groups: number, steps: number, marks: number}} seat How many groups it has, steps in its
 *   last turn (none for the player's own seat), and icons beside its name.
 * @returns {SeatForm}
 */
export function seatForm({ width, row, scale, isLow }, { groups, steps, marks }) {
  const inner = width - 12;
  const beside = inner + 4 - scale * (WHO + SIGNS * Math.ceil(steps / 2));
  if (row < stackedRow(scale) && groups * TARGET <= beside) {
    const forName = clamp(8, (width - 336) / 2, 48) + MARK * marks;
    const groupsWidth = Math.max(groups * TARGET, beside - forName);
    return { name: "line", hasWords: false, groupsWidth, height: row - 8, scale };
  }
  const under = Math.max(row, stackedRow(scale)) - 20 * scale - 12;
  // A wide, low seat has more room for its last turn beside the cards than beneath them.
  if (steps && !isLow && row >= fullRow(scale) + (inner > 400 * scale ? 30 * scale : 0)) {
    const lines = row > fullRow(scale) + 30 * scale && inner < 480 * scale ? 2 : 1;
    const height = clamp(40, under - 22 * scale * lines - row / 9, 112 * scale);
    return { name: "full", hasWords: true, groupsWidth: inner - 8, height, scale };
  }
  const hasWords = inner - WORDS * scale >= Math.max(210, groups * (TARGET + GAP));
  const groupsWidth = inner - 4 - (steps ? scale * (hasWords ? WORDS : SIGNS + 20) : 0);
  return {
    name: "stacked",
    hasWords,
    groupsWidth,
    height: clamp(38, under - (row - 70) / 5, 96 * scale),
    scale,
  };
}

/**
 * Return the card size and spacing at which a seat's groups fit, and which groups are `folded` into
 * compact labels. The longest groups are folded first, until the rest fit as cards.
 * @param {number[]} sizes The number of cards in each group.
 * @param {SeatForm} form
 */
export function fitGroups(sizes, { groupsWidth, height, scale }) {
  const chip = Math.min(CHIP * scale, Math.max(TARGET, groupsWidth / sizes.length - GAP));
  const gap = Math.max(GAP, Math.min(height * 0.24, groupsWidth / 24));
  const folded = sizes.map(() => false);
  const widthOf = (/** @type {number} */ card) =>
    sizes.reduce(
      (sum, size, n) => sum + gap + (folded[n] ? chip : Math.max(TARGET, size * card)),
      -gap,
    );
  const narrowest = NARROWEST_CARD * scale;
  for (const place of [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]))
    folded[place] = widthOf(narrowest) > groupsWidth && sizes[place] * narrowest > chip;
  let card = Math.max(narrowest, height * 0.72);
  while (card > narrowest && widthOf(card) > groupsWidth) card = Math.max(narrowest, card - 1);
  return {
    folded,
    card,
    gap,
    cardHeight: Math.min(height, card * 1.9),
    isNarrow: chip < CHIP * scale,
  };
}
