/** The way from a game's ending to its circle, which may have yet to be made. */

import { navigate } from "../core/navigation.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { findSeats } from "../parts/seats.js";
import { cache } from "../phone/cache.js";
import { tokensFor } from "../phone/rooms.js";

/**
 * @param {"table" | "pad"} kind
 * @param {{code: string, circle: string | null}} game
 * @param {(() => Promise<{code: string} | null>) | null} found Null if this device may not.
 */
export function circleButton(kind, { code, circle }, found) {
  const known = circle === null ? null : cache.get(circle);
  if (circle && tokensFor(circle).length && !known?.gone) {
    const open = () => navigate(`/c/${known?.link ?? circle}`);
    return button("plain", [icon("circle"), say("page.circle.open")], open, { key: "circle" });
  }
  const make = async () => {
    const made = await found?.();
    if (!made) return;
    await findSeats(kind, code);
    navigate(`/c/${made.code}`);
  };
  const label = [icon("circle"), say("page.circle.from_game")];
  return found && (!known || known.gone) && button("plain", label, make, { key: "circle" });
}
