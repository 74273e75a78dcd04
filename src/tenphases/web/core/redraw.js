/** Redrawing the screen. Code changes state in place, and then calls `redraw` to render it. */
import { notice } from "./voice.js";

let draw = () => {};
let isQueued = false;

/** @param {() => void} drawScreen */
export function drawWith(drawScreen) {
  draw = drawScreen;
  redraw();
}

/**
 * Schedule one redraw of the screen. It runs in a microtask, not on an animation frame: a hidden
 * tab gets no frames, and its title must still change to "Your turn".
 */
export function redraw() {
  if (isQueued) return;
  isQueued = true;
  queueMicrotask(() => {
    isQueued = false;
    draw();
  });
}

/**
 * Run an action that may change the state, and redraw. Show any error that it throws as a notice.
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
 * Redraw once `work`, which the user did not ask for, has settled. A `Refusal` is ignored.
 * @param {Promise<unknown>} work
 */
export function inBackground(work) {
  return work.catch((error) => error?.name === "Refusal" || reportError(error)).finally(redraw);
}
