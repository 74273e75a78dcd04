/** Offering the guided game, a tutorial, on the front page. */
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";
import { knownGames } from "../phone/rooms.js";
import { startSolo } from "./starting.js";

/**
 * Return whether to offer the guided game: until it is begun, or any game is played on this device.
 */
export function isGuidedOffered() {
  return (
    !own.get("guided-offered") &&
    !results().length &&
    !knownGames().some(({ kind, dead }) => kind !== "pad" && !dead)
  );
}

export function startGuided() {
  own.set("guided-offered", true);
  return startSolo("guided", "");
}
