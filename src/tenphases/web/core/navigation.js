/**
 * The address bar and the browser's Back. An open sheet gets a spare history entry, so that Back
 * closes it and stays on the screen. The entry outlives the sheet and is reused, replaced or
 * stepped over: taking it off with `history.back()` would race with the next `navigate`.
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

/** @param {() => unknown} show Shows the screen that the address names. */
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

/** @param {(() => unknown) | null} action What Back does; null lets it leave the screen. */
export function catchBack(action) {
  onback = action;
  if (!action || spareAt) return;
  history.pushState({ spare: true }, "");
  spareAt = location.href;
}
