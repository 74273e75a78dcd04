/** Animates cards between the elements marked `data-anchor`. The board is correct without it. */
/** @import {TableEvent} from "../types.js" */
import { h, render } from "../core/dom.js";
import { BACK, cardFace } from "../parts/card.js";

const TIMING = { duration: 220, easing: "ease-out" };
const MOST_EVENTS = 3;
const DEAL_STEP_MS = 38;

/**
 * @typedef {{box: DOMRect, element: HTMLElement}} Anchor
 * @typedef {Map<string, Anchor>} Anchors
 */

function isStill() {
  return document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {HTMLElement} board
 * @returns {Anchors}
 */
export function measureAnchors(board) {
  /** @type {Anchors} */
  const anchors = new Map();
  for (const element of board.querySelectorAll("[data-anchor]")) {
    if (!(element instanceof HTMLElement)) continue;
    anchors.set(element.dataset.anchor ?? "", { box: element.getBoundingClientRect(), element });
  }
  return anchors;
}

/**
 * Animate the cards that `events` have moved, from their places before the redraw to those after.
 * @param {TableEvent[]} events
 * @param {Anchors} before
 * @param {Anchors} after
 */
export function fly(events, before, after) {
  if (events.length > MOST_EVENTS || isStill()) return;
  const left = heldOnlyIn(before, after);
  const [arrived] = heldOnlyIn(after, before);
  for (const { kind, seat, cards, target } of events) {
    const owner = after.get(`seat-${seat}`);
    if (kind === "draw" || kind === "take") {
      const pile = before.get(kind === "draw" ? "draw" : "discard");
      send(arrived?.element.dataset.card ?? cards[0] ?? BACK, pile?.box, (arrived ?? owner)?.box);
      arrived?.element.animate({ opacity: [0, 0] }, TIMING.duration);
      continue;
    }
    /** @type {Record<string, string | undefined>} */
    const goals = {
      open: `groups-${seat}`,
      hit: `meld-${target}`,
      discard: "discard",
      skip: "discard",
    };
    const anchor = goals[kind];
    const goal = after.get(anchor ?? "");
    for (const card of cards) {
      const from = left.find(({ element }) => element.dataset.card === card) ?? owner;
      send(card, from?.box, goal?.box);
    }
    if (anchor === "discard")
      goal?.element.querySelector(".face")?.animate({ opacity: [0, 0] }, TIMING.duration);
  }
  for (const [name, { box, element }] of after) {
    const old = name.startsWith("held-") && before.get(name)?.box;
    if (!old || (old.x === box.x && old.y === box.y)) continue;
    element.animate({ translate: [`${old.x - box.x}px ${old.y - box.y}px`, "0 0"] }, TIMING);
  }
}

/** @param {Anchors} anchors */
export function deal(anchors) {
  const pile = anchors.get("draw")?.box;
  if (!pile || isStill()) return;
  const named = (/** @type {string} */ start) =>
    [...anchors].filter(([name]) => name.startsWith(start)).map(([, anchor]) => anchor);
  for (const [count, { box, element }] of named("held-").entries()) {
    const translate = [`${pile.x - box.x}px ${pile.y - box.y}px`, "0 0"];
    const timing = { ...TIMING, delay: count * DEAL_STEP_MS };
    element.animate({ translate, opacity: [0, 1, 1] }, { ...timing, fill: "backwards" });
  }
  const rivals = named("seat-").filter(({ element }) => !element.closest(".mine"));
  for (let count = 0; rivals.length && count < 12; count++)
    send(BACK, pile, rivals[count % rivals.length].box, count * DEAL_STEP_MS);
}

/**
 * Animate a burst of `count` confetti, in the shapes of the card colours, from an anchor.
 * @param {Anchor | undefined} anchor
 * @param {number} count
 */
export function celebrate(anchor, count) {
  if (!anchor || isStill()) return;
  const { x, y, width, height } = anchor.box;
  const [left, top] = [x + width / 2, y + height / 2];
  for (let n = 0; n < count; n++) {
    const [angle, far] = [(2 * Math.PI * n) / count, (40 + 4 * count) * (0.5 + Math.random() / 2)];
    const end = `${left + 1.5 * far * Math.cos(angle)}px ${top + far * Math.sin(angle)}px`;
    const frames = {
      translate: [`${left}px ${top}px`, end],
      rotate: ["0deg", "200deg"],
      opacity: [1, 1, 0],
    };
    const timing = { duration: 700 + 15 * count, delay: TIMING.duration, easing: "ease-out" };
    animate(h(`span.spark.suit-${"RBGY"[n % 4]}`), frames, timing);
  }
}

/**
 * @param {Anchors} these
 * @param {Anchors} those
 */
function heldOnlyIn(these, those) {
  return [...these]
    .filter(([name]) => name.startsWith("held-") && !those.has(name))
    .map(([, anchor]) => anchor);
}

/**
 * @param {string} card
 * @param {DOMRect} [from]
 * @param {DOMRect} [to]
 */
function send(card, from, to, delay = 0) {
  if (!from || !to) return;
  const at = (/** @type {DOMRect} */ { x, y, width, height }) => ({
    translate: `${x + width / 2}px ${y + height / 2}px`,
    scale: Math.max(0.5, Math.min(width / 60, height / 85, 1.8)),
    opacity: 1,
  });
  animate(cardFace(card), [at(from), at(to)], { ...TIMING, delay });
}

/**
 * @param {import("../core/dom.js").Child} picture
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
function animate(picture, frames, timing) {
  const flier = Object.assign(document.createElement("div"), { className: "flier" });
  render(flier, picture);
  document.body.append(flier);
  const flight = flier.animate(frames, timing);
  flight.onfinish = flight.oncancel = () => flier.remove();
}
