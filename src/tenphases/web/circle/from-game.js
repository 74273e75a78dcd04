/**
 * The button that leads from a game to its circle, and first names the circle if it has no name.
 */
import { navigate } from "../core/navigation.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { ownCircle } from "../phone/rooms.js";

/**
 * Return a button that opens the game's circle for a member, or names the circle if it has no name.
 * @param {{circle: string | null}} game
 * @param {(() => Promise<{code: string} | null>) | null} name Names the circle and returns its
 *   code. Null if this device may not do that.
 */
export function circleButton({ circle }, name) {
  const link = circle && ownCircle(circle)?.code;
  const go = async () => {
    const code = link ?? (await name?.())?.code;
    if (code) navigate(`/c/${code}`);
  };
  const label = [icon("circle"), say(link ? "page.circle.open" : "page.circle.from_game")];
  return (link || (name && !circle)) && button("plain", label, go, { key: "circle" });
}
