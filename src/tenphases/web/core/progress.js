/** The progress bar that is shown while a game's review is computed. */
import { h } from "./dom.js";

/**
 * Return a progress bar labelled with `words`. It is indeterminate until `showProgress` is called.
 * @param {string} words
 */
export function progressBar(words) {
  return h("label.slow-work", null, words, h("progress"));
}

/**
 * Set the value of every `progressBar` on the page, without redrawing the screen.
 * @param {number} share From 0 to 1.
 */
export function showProgress(share) {
  for (const bar of document.querySelectorAll(".slow-work progress"))
    bar.setAttribute("value", `${share}`);
}
