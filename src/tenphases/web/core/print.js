/** Text size. It follows the browser's, but with large print on, no text is smaller than 18 px. */
import { own } from "../phone/own.js";

const USUAL_PX = 16;
/** The size of the smallest text, as a share of the browser's font size. */
const SMALL = 0.75;
const LARGE_PRINT_PX = 18;

export function isLargePrint() {
  return Boolean(own.get("large-print"));
}

/**
 * Return the current size of the smallest text (`--small` in the styles) as a multiple of its
 * default size.
 */
export function printScale() {
  const root = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(root * SMALL, isLargePrint() ? LARGE_PRINT_PX : 0) / (USUAL_PX * SMALL);
}
