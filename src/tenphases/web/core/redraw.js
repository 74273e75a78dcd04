/** State is changed in place, and then the screen is drawn again from it. */
import { notice } from "./voice.js";

let draw = () => {};
let isQueued = false;

/** @param {() => void} drawScreen */
export function drawWith(drawScreen) {
  draw = drawScreen;
  redraw();
}

/** Not on an animation frame: a hidden tab gets none, and its title must still say "Your turn". */
export function redraw() {
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    draw();
  });
}

/**
 * Run something that may change the state or be refused: redraw after it, and show the refusal.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  redraw();
  try {
    await action();
  } catch (error) {
    notice(error instanceof Error ? error.message : String(error));
    if (!(error instanceof Error && error.name === "Refusal")) reportError(error);
  }
  redraw();
}

/**
 * Redraw when some work that nobody asked for is over. Its refusal is not shown.
 * @param {Promise<unknown>} work
 */
export function inBackground(work) {
  return work.catch((error) => error?.name === "Refusal" || reportError(error)).finally(redraw);
}
