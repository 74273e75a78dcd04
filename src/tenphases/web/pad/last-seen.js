/** The latest pads as this browser last saw them, to open one while the link is down. */
/** @import {Pad} from "../types.js" */
import { cache } from "../phone/cache.js";

const MOST_KEPT = 3;

/** @returns {Pad[]} One from another release may have other fields, and is left out. */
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
