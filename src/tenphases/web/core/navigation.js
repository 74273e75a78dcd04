/**
 * Routing: the address bar and the browser's Back button. An open sheet (modal dialog) gets a spare
 * history entry, so that Back closes the sheet and stays on the screen. When the sheet closes, the
 * entry is left to be reused, replaced or skipped: removing it with `history.back()` would race
 * with the next `navigate`.
 */
import { backend } from "./backend.js";
import { attempt } from "./redraw.js";

/** @type {() => unknown} */
let route = () => {};
/** @type {(() => unknown) | null} */
let onback = null;
let spareAt = addressIfSpare();

function addressIfSpare() {
  return history.state?.spare ? location.href : null;
}

/**
 * Start routing: call `show` now, and whenever the address changes.
 * @param {() => unknown} show Shows the screen that the address names.
 */
export function routeWith(show) {
  route = show;
  // Or closing a sheet by Back would scroll to where the spare entry was made.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const leftSpare = spareAt === location.href;
    spareAt = addressIfSpare();
    if (!leftSpare) attempt(route);
    else if (onback) attempt(onback);
    else history.back();
  });
  return attempt(route);
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [how]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace || spareAt ? "replaceState" : "pushState"](null, "", backend.addressOf(path));
  spareAt = null;
  attempt(route);
}

/**
 * Make the browser's Back button run `action` instead of leaving the screen.
 * @param {(() => unknown) | null} action Null restores the usual behaviour.
 */
export function catchBack(action) {
  onback = action;
  if (!action || spareAt) return;
  history.pushState({ spare: true }, "");
  spareAt = location.href;
}
