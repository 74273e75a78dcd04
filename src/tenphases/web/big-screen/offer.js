/** The button that opens a table, a pad or a circle on the big screen. */
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { Invitation } from "../parts/invitation.js";

/**
 * Return a button that makes this device the big screen, or tells a player how to open one.
 * @param {string} path The path of the table, pad or circle, like `/t/{code}`.
 * @param {boolean} isInUse Whether someone plays on this device.
 */
export function bigScreenButton(path, isInUse) {
  const show = () => navigate(`${path}/screen`);
  const explain = () => {
    const invitation = new Invitation(`${path}/screen`);
    openSheet(() => ({
      title: say("page.screen"),
      body: [h("p", null, say("page.screen.about")), invitation.view()],
      actions: button("plain", say("page.screen.here"), show),
    }));
  };
  const label = [icon("screen"), say("page.screen")];
  const props = { key: "screen" };
  return backend.reachesOtherDevices && button("plain", label, isInUse ? explain : show, props);
}
