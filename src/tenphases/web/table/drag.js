/** Dragging is a second way to do what taps do: dropping a card on a target taps that target. */
/** @import {Held} from "./hand.js" */
/** @import {Turn} from "./turn.js" */
import { attempt, redraw } from "../core/redraw.js";

const STARTS_AFTER_PX = 10;

/**
 * @param {PointerEvent} press
 * @param {Turn} turn
 * @param {Held} held
 */
export function watchDrag(press, turn, held) {
  if (!press.isPrimary || press.button) return;
  const card = /** @type {HTMLElement} */ (press.currentTarget);
  const listening = new AbortController();
  const until = { signal: listening.signal };
  const wasSelected = turn.hand.selected === held;
  let isDragging = false;

  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY, pointerId }) => {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (pointerId !== press.pointerId || (!isDragging && Math.hypot(x, y) < STARTS_AFTER_PX))
      return;
    if (!isDragging) {
      isDragging = true;
      card.toggleAttribute("data-dragged", true);
      if (turn.isPlaying) turn.hand.selected = held;
      redraw();
    }
    card.style.translate = `${x}px ${y}px`;
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (!isDragging) return;
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const target = under.find((each) => each !== card && each.matches(".hand .card, [data-drop]"));
    card.style.translate = "";
    card.toggleAttribute("data-dragged", false);
    // A mouse also clicks where it lets go, which would clear whatever the drop had said.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => {
      removeEventListener("click", swallow, true);
      if (target instanceof HTMLElement && event.type === "pointerup") attempt(() => drop(target));
    });
    redraw();
  };

  /** @param {HTMLElement} target */
  const drop = (target) => {
    if (target.matches("[data-drop]")) return turn.mayPlayCard() && target.click();
    turn.hand.move(held, [...(target.parentElement?.children ?? [])].indexOf(target));
    if (!wasSelected) turn.hand.selected = null;
  };

  addEventListener("pointermove", follow, until);
  addEventListener("pointerup", release, until);
  addEventListener("pointercancel", release, until);
}

/**
 * Pulling from a pile toward the hand picks a card up.
 * @param {PointerEvent} press
 */
export function watchPull(press) {
  const pile = /** @type {HTMLElement} */ (press.currentTarget);
  /** @param {PointerEvent} release */
  const pull = ({ clientX, clientY }) => {
    const isOverHand = document.elementFromPoint(clientX, clientY)?.closest(".hand");
    if (isOverHand && document.querySelector(".draw-pile.lit")) pile.click();
  };
  addEventListener("pointerup", pull, { once: true });
}
