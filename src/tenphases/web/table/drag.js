/**
 * Dragging cards, as an alternative to tapping. The target that the dragged card overlaps most is
 * highlighted, and receives the card when it is dropped.
 *
 * @typedef {{element: HTMLElement, drop: () => unknown, end?: string}} Aim A drop target and its
 *   action. `end` is the end of a run, `low` or `high`, that a Wild would go to.
 */
/** @import {Held} from "./hand.js" */
/** @import {Turn} from "./turn.js" */
import { attempt, redraw } from "../core/redraw.js";

const STARTS_AFTER_PX = 10;
/** The least overlap at which a target counts, as a share of the smaller of card and target. */
const LEAST_OVERLAP = 0.15;
/** The factor by which an overlap is multiplied if the target is a legal place for the card. */
const LEGAL_WEIGHT = 3;

/**
 * Let a card of the hand be dragged to a target, or to another place in the hand.
 * @param {PointerEvent} press
 * @param {Turn} turn
 * @param {Held} held
 */
export function watchDrag(press, turn, held) {
  const card = /** @type {HTMLElement} */ (press.currentTarget);
  const wasSelected = turn.hand.selected === held;
  const lift = () => {
    if (turn.isPlaying) turn.hand.selected = held;
  };
  follow(press, card, lift, (box) => {
    const element = mostOverlapped(box, ".hand, [data-drop]");
    if (!element) return null;
    if (element.matches(".meld")) return aimAtGroup(turn, element, box);
    if (!element.matches(".hand"))
      return { element, drop: () => turn.mayPlayCard() && element.click() };
    const place = placeInHand(card, box);
    const drop = () => {
      if (turn.hand.cards[place] !== held) turn.hand.move(held, place);
      if (!wasSelected) turn.hand.selected = null;
    };
    return { element: /** @type {HTMLElement} */ (element.children[place]), drop };
  });
}

/**
 * Let a pile's top card be dragged to the hand.
 * @param {PointerEvent} press
 */
export function watchPull(press) {
  const pile = /** @type {HTMLElement} */ (press.currentTarget);
  const card = pile.querySelector(".face");
  if (!(card instanceof HTMLElement)) return;
  follow(press, card, redraw, (box) => {
    const element = mostOverlapped(box, ".hand");
    return element && { element, drop: () => pile.click() };
  });
}

/**
 * Move the card with the pointer, mark what it is aimed at, and drop it there.
 * @param {PointerEvent} press
 * @param {HTMLElement} card
 * @param {() => void} lift Called once the press has become a drag.
 * @param {(box: DOMRect) => Aim | null} aimFrom
 */
function follow(press, card, lift, aimFrom) {
  if (!press.isPrimary || press.button) return;
  const listening = new AbortController();
  const until = { signal: listening.signal };
  let isDragging = false;
  /** @type {Aim | null} */
  let aim = null;

  /** @param {PointerEvent} event */
  const move = ({ clientX, clientY, pointerId }) => {
    const [x, y] = [clientX - press.clientX, clientY - press.clientY];
    if (pointerId !== press.pointerId || (!isDragging && Math.hypot(x, y) < STARTS_AFTER_PX))
      return;
    if (!isDragging) {
      isDragging = true;
      card.toggleAttribute("data-dragged", true);
      lift();
      redraw();
    }
    card.style.translate = `${x}px ${y}px`;
    aim?.element.removeAttribute("data-target");
    aim = aimFrom(card.getBoundingClientRect());
    if (aim?.element !== card) aim?.element.setAttribute("data-target", aim.end ?? "");
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (!isDragging) return;
    aim?.element.removeAttribute("data-target");
    card.style.translate = "";
    card.toggleAttribute("data-dragged", false);
    // A mouse also clicks where it lets go, which would clear whatever the drop had said.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => {
      removeEventListener("click", swallow, true);
      if (aim && event.type === "pointerup") attempt(aim.drop);
    });
    redraw();
  };

  addEventListener("pointermove", move, until);
  addEventListener("pointerup", release, until);
  addEventListener("pointercancel", release, until);
}

/**
 * Return the drop target that the card overlaps most, favouring legal ones, or null.
 * @param {DOMRect} card
 * @param {string} selector The CSS selector of the possible targets.
 */
function mostOverlapped(card, selector) {
  const scored = [...document.querySelectorAll(selector)].flatMap((element) => {
    const share = overlap(card, element);
    const weight = element.matches(".lit, .hand") ? LEGAL_WEIGHT : 1;
    const counts = element instanceof HTMLElement && share >= LEAST_OVERLAP;
    return counts ? { element, score: share * weight } : [];
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.element ?? null;
}

/**
 * Return the area in which the card and the target overlap, as a share of the smaller one's area.
 * @param {DOMRect} card
 * @param {Element} target
 */
function overlap(card, target) {
  const box = target.getBoundingClientRect();
  // A card is laid beside a group, and not on it.
  const reach = target.matches(".meld") ? card.width / 2 : 0;
  const list = target.closest(".others");
  const sight = list?.clientHeight ? list.getBoundingClientRect() : box;
  const width = Math.min(card.right, box.right + reach) - Math.max(card.left, box.left - reach);
  const height =
    Math.min(card.bottom, box.bottom, sight.bottom) - Math.max(card.top, box.top, sight.top);
  const smaller = Math.min(card.width * card.height, (box.width + 2 * reach) * box.height);
  return (Math.max(width, 0) * Math.max(height, 0)) / smaller;
}

/**
 * Return the `Aim` for dropping the card on a meld. A Wild that fits both ends of a run goes to the
 * nearer end; if it is dropped on the middle, the player is asked which.
 * @param {Turn} turn
 * @param {HTMLElement} element
 * @param {DOMRect} card
 * @returns {Aim}
 */
function aimAtGroup(turn, element, card) {
  const index = Number(element.dataset.anchor?.replace("meld-", ""));
  const { left, width } = element.getBoundingClientRect();
  const along = (card.left + card.width / 2 - left) / width;
  const hasChoice = turn.moves("hit", turn.card, index).length > 1 && Math.abs(along - 0.5) > 0.1;
  const end = hasChoice ? (along < 0.5 ? "low" : "high") : undefined;
  return { element, end, drop: () => turn.mayPlayCard() && turn.hit(index, end) };
}

/**
 * Return the index in the hand at which a dragged card would land: that of the card under it, or of
 * the gap between two cards.
 * @param {HTMLElement} card
 * @param {DOMRect} box
 */
function placeInHand(card, box) {
  const cards = /** @type {HTMLElement[]} */ ([...(card.parentElement?.children ?? [])]);
  // Offsets leave out the drag, so the card's own empty place is among them.
  const origin = card.offsetParent?.getBoundingClientRect() ?? { left: 0, top: 0 };
  const away = cards.map(({ offsetLeft, offsetTop }, place) => ({
    place,
    x: box.left - origin.left - offsetLeft,
    y: box.top - origin.top - offsetTop,
  }));
  const [{ place, x }] = away.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const [from, at] = [cards.indexOf(card), place + Math.max(-0.5, Math.min(x / box.width, 0.5))];
  return at > from ? Math.floor(at + 0.25) : Math.ceil(at - 0.25);
}
