/** @import {Child} from "./dom.js" */
/** @import {Sheet} from "./sheet.js" */

import { followAppearance } from "./appearance.js";
import { keepAwake } from "./awake.js";
import { byId, render } from "./dom.js";
import { drawWith } from "./redraw.js";
import { closeSheet, drawSheet } from "./sheet.js";
import { shieldLastTap } from "./taps.js";
import { say } from "./words.js";

/**
 * The base class of the app's screens. A screen keeps its own state, and code that changes the
 * state calls `redraw`.
 */
export class Screen extends HTMLElement {
  /** @returns {Child} */
  view() {
    return null;
  }

  /**
   * Return a sheet that the screen's state requires now, such as a question to answer, or null. It
   * is shown above any sheet opened with `openSheet`.
   * @returns {Sheet | null}
   */
  pressingSheet() {
    return null;
  }

  /** @returns {string | null} */
  tabTitle() {
    return null;
  }

  /**
   * Return whether to keep the display on, because people watch this screen without touching it.
   */
  staysAwake() {
    return false;
  }

  draw() {
    const focused = document.activeElement;
    render(this, this.view());
    drawSheet(this.pressingSheet());
    shieldLastTap();
    keepAwake(this.staysAwake());
    document.title = [this.tabTitle(), say("app.name")].filter(Boolean).join(" · ");
    // An element that was moved or removed drops its focus.
    if (focused instanceof HTMLElement && document.activeElement === document.body) {
      const heir = focused.isConnected ? focused : this.querySelector("[data-focus-heir]");
      if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    }
  }
}

/** @param {Screen} screen */
export function showScreen(screen) {
  closeSheet();
  byId("screen").replaceChildren(screen);
  scrollTo(0, 0);
  drawWith(() => {
    followAppearance();
    screen.draw();
  });
}
