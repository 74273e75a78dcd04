/**
 * Messages to the user, through the page's one ARIA live region. `notice` shows a message and has
 * screen readers read it; `announce` only has it read.
 */

const voice = /** @type {HTMLElement} */ (document.getElementById("voice"));

/** @param {string} text */
export function announce(text) {
  add(text, "unseen", 3000);
}

/** @param {string} text */
export function notice(text) {
  clearNotice();
  add(text, "notice", 3000 + 50 * text.length);
}

/** Return the text of the notice that is showing, or "". */
export function shownNotice() {
  return voice.querySelector(".notice")?.textContent ?? "";
}

// A notice is about the last thing done, so the next tap clears it.
addEventListener("click", clearNotice, true);

function clearNotice() {
  voice.querySelector(".notice")?.remove();
}

/**
 * @param {string} textContent
 * @param {string} className
 * @param {number} milliseconds
 */
function add(textContent, className, milliseconds) {
  const line = Object.assign(document.createElement("p"), { textContent, className });
  voice.append(line);
  setTimeout(() => line.remove(), milliseconds);
}
