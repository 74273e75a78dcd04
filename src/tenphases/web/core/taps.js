/**
 * Guards against double taps: the second tap must not hit a control that the first one revealed.
 */

export const DOUBLE_TAP_MS = 450;
const CONTROLS = "button, a, label, input, select, textarea, dialog";

const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
shield.onmousedown = (event) => event.preventDefault(); // or it would take the focus

/** @type {{x: number, y: number, control: Element | undefined, says: string} | null} */
let last = null;
let forgetting = 0;

/** @param {Element | undefined} control */
function wordsOf(control) {
  return control?.matches("button") ? (control.ariaLabel ?? control.textContent ?? "") : "";
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  if (!(target instanceof Element)) return undefined;
  return target.closest("label") ?? target.closest(CONTROLS) ?? undefined;
}

function forget() {
  clearTimeout(forgetting);
  last = null;
  shield.remove();
}

addEventListener(
  "click",
  ({ target, detail, clientX: x, clientY: y }) => {
    if (target === shield || !detail) return; // a key, or a script
    forget();
    const control = controlAt(target);
    last = { x, y, control, says: wordsOf(control) };
    forgetting = setTimeout(forget, DOUBLE_TAP_MS);
  },
  true,
);

/**
 * Block taps at the spot of the last tap for a moment, if a different control is there now. Call it
 * after each redraw.
 */
export function shieldLastTap() {
  if (!last) return;
  const { x, y, control, says } = last;
  if (!shield.isConnected) {
    const now = controlAt(document.elementFromPoint(x, y));
    if (!now || (now === control && wordsOf(now) === says)) return;
  }
  shield.style.translate = `${x}px ${y}px`;
  // Nothing outside a modal dialog can be tapped, or can stop a tap.
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
}
