/** Cached copies of the last few score pads seen, so that one can be opened while offline. */
/** @import {Pad} from "../types.js" */
import { cache } from "../phone/cache.js";

const MOST_KEPT = 3;

/**
 * Return the cached pads, or none if another release stored them, since their fields may differ.
 * @returns {Pad[]}
 */
function kept() {
  const { release, pads = [] } = cache.getItem("last-pads") ?? {};
  return release === document.documentElement.dataset.release ? pads : [];
}

/** @param {string} code */
export function lastSeen(code) {
  return kept().find((pad) => pad.code === code) ?? null;
}

/** @param {Pad} pad */
export function keepSeen(pad) {
  const pads = [pad, ...kept().filter(({ code }) => code !== pad.code)].slice(0, MOST_KEPT);
  cache.setItem("last-pads", { release: document.documentElement.dataset.release, pads });
}
