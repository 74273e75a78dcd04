/** Arrow-key shortcuts on the board. Everything can also be reached with Tab and Enter. */
/** @import {Turn} from "./turn.js" */
import { redraw } from "../core/redraw.js";

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} board
 * @param {Turn | null} turn
 */
export function steer(event, board, turn) {
  if (!turn || event.altKey || event.ctrlKey || event.metaKey) return;
  if (document.querySelector("dialog[open]") || !board.querySelector(".board")) return;
  const focused = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement[][]} */
  const [cards, targets] = [".hand .card", ".lit"].map((kind) =>
    [...board.querySelectorAll(kind)].filter((each) => each instanceof HTMLElement),
  );
  if (focused.matches(".side-panel")) return; // it scrolls
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const place = cards.indexOf(focused);

  if (step && event.shiftKey && place >= 0) turn.hand.move(turn.hand.cards[place], place + step);
  else if (step) {
    const row = targets.includes(focused) ? targets : cards;
    row.at((Math.max(row.indexOf(focused), step < 0 ? 0 : -1) + step) % row.length)?.focus();
  } else if (event.key === "ArrowUp") targets[0]?.focus();
  else if (event.key === "ArrowDown")
    (cards.find((card) => card.matches("[aria-pressed=true]")) ?? cards[0])?.focus();
  else if (event.key === "Escape") turn.hand.selected = null;
  else return;
  event.preventDefault();
  redraw();
}
