/** Arrow keys on the board. Tab and Enter reach everything too; these make it quick. */
/** @import {Turn} from "./turn.js" */

/**
 * @param {KeyboardEvent} event
 * @param {Turn | null} turn
 */
export function steer(event, turn) {
  if (!turn || event.altKey || event.ctrlKey || event.metaKey) return;
  const board = /** @type {HTMLElement} */ (event.currentTarget);
  const focused = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement[][]} */
  const [cards, targets] = [".hand .card", ".lit"].map((kind) =>
    [...board.querySelectorAll(kind)].filter((each) => each instanceof HTMLElement),
  );
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const place = cards.indexOf(focused);

  if (step && event.shiftKey && place >= 0) turn.hand.move(turn.hand.cards[place], place + step);
  else if (step) {
    const row = targets.includes(focused) ? targets : cards;
    row.at((row.indexOf(focused) + step) % row.length)?.focus();
  } else if (event.key === "ArrowUp") targets[0]?.focus();
  else if (event.key === "ArrowDown")
    (cards.find((card) => card.matches("[aria-pressed=true]")) ?? cards[0])?.focus();
  else if (event.key === "Escape") turn.hand.selected = null;
  else return;
  event.preventDefault();
}
