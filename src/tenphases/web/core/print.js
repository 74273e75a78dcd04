/** The size of the print: the browser's own, or the large setting, under which none is below 18 px. */
import { own } from "../phone/own.js";

const USUAL_PX = 16;
/** The smallest text is three quarters of the browser's size. */
const SMALL = 0.75;
const LARGE_PRINT_PX = 18;

export function isLargePrint() {
  return Boolean(own.get("large-print"));
}

/** The smallest text's size, as a multiple of the usual. `--small` in the styles is that size. */
export function printScale() {
  const root = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(root * SMALL, isLargePrint() ? LARGE_PRINT_PX : 0) / (USUAL_PX * SMALL);
}
