/** Cards travel between the places marked `data-place`. The board is right without it. */
/** @import {TableEvent} from "../types.js" */
import { render } from "../core/dom.js";
import { BACK, cardFace } from "../parts/card.js";

const TIMING = { duration: 220, easing: "ease-out" };
const MOST_EVENTS = 3;

/** @typedef {Map<string, {box: DOMRect, element: HTMLElement}>} Places */

/**
 * @param {HTMLElement} board
 * @returns {Places}
 */
export function measurePlaces(board) {
  /** @type {Places} */
  const places = new Map();
  for (const element of board.querySelectorAll("[data-place]")) {
    if (!(element instanceof HTMLElement)) continue;
    places.set(element.dataset.place ?? "", { box: element.getBoundingClientRect(), element });
  }
  return places;
}

/**
 * @param {TableEvent[]} events What has just happened.
 * @param {Places} before
 * @param {Places} after
 */
export function fly(events, before, after) {
  if (events.length > MOST_EVENTS || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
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
    const place = goals[kind];
    const goal = after.get(place ?? "");
    for (const card of cards) {
      const from = left.find(({ element }) => element.dataset.card === card) ?? owner;
      send(card, from?.box, goal?.box);
    }
    if (place === "discard")
      goal?.element.querySelector(".face")?.animate({ opacity: [0, 0] }, TIMING.duration);
  }
  for (const [name, { box, element }] of after) {
    const old = name.startsWith("held-") && before.get(name)?.box;
    if (!old || (old.x === box.x && old.y === box.y)) continue;
    element.animate({ translate: [`${old.x - box.x}px ${old.y - box.y}px`, "0 0"] }, TIMING);
  }
}

/**
 * @param {Places} these
 * @param {Places} those
 */
function heldOnlyIn(these, those) {
  return [...these]
    .filter(([name]) => name.startsWith("held-") && !those.has(name))
    .map(([, place]) => place);
}

/**
 * @param {string} card
 * @param {DOMRect} [from]
 * @param {DOMRect} [to]
 */
function send(card, from, to) {
  if (!from || !to) return;
  const flier = Object.assign(document.createElement("div"), { className: "flier" });
  render(flier, cardFace(card));
  document.body.append(flier);
  const at = (/** @type {DOMRect} */ { x, y, width, height }) => ({
    translate: `${x + width / 2}px ${y + height / 2}px`,
    scale: Math.max(0.5, Math.min(width / 60, height / 85, 1.8)),
  });
  const flight = flier.animate([at(from), at(to)], TIMING);
  flight.onfinish = flight.oncancel = () => flier.remove();
}
