/** The bar that is shown while a review is worked out. */
import { h } from "./dom.js";

/**
 * Return a bar under those words. It only waits until `showProgress` fills it.
 * @param {string} words
 */
export function progressBar(words) {
  return h("label.slow-work", null, words, h("progress"));
}

/**
 * Fill any such bar, without redrawing the screen for each step.
 * @param {number} share From 0 to 1.
 */
export function showProgress(share) {
  for (const bar of document.querySelectorAll(".slow-work progress"))
    bar.setAttribute("value", `${share}`);
}
