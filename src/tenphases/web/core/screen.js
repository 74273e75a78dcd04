/** @import {Child} from "./dom.js" */
/** @import {Sheet} from "./sheet.js" */

import { followAppearance } from "./appearance.js";
import { keepAwake } from "./awake.js";
import { byId, render } from "./dom.js";
import { drawWith } from "./redraw.js";
import { closeSheet, drawSheet } from "./sheet.js";
import { shieldLastTap } from "./taps.js";
import { say } from "./words.js";

/** One page of the app. It keeps its own state; anything that changes it calls `redraw`. */
export class Screen extends HTMLElement {
  /** @returns {Child} */
  view() {
    return null;
  }

  /** @returns {Sheet | null} A sheet that the state demands, above any that was opened. */
  pressingSheet() {
    return null;
  }

  /** @returns {string | null} */
  tabTitle() {
    return null;
  }

  /** Whether people look at it for long without touching it. */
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
