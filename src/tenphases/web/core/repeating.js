import { redraw } from "./redraw.js";

const EVERY_MS = 4000;

/** Looks now, every few seconds while the page is visible, and when it comes back into view. */
export class Repeating {
  #next = 0;
  #isLooking = false;
  #isWanted = false;
  #isStopped = false;

  /** @param {() => Promise<unknown>} look */
  constructor(look) {
    this.look = look;
    document.addEventListener("visibilitychange", this.#run);
    this.now();
  }

  /** Look at once, or straight after a look that is under way. */
  now() {
    this.#isWanted = true;
    this.#run();
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#next);
    document.removeEventListener("visibilitychange", this.#run);
  }

  #run = async () => {
    if (this.#isLooking || this.#isStopped || (document.hidden && !this.#isWanted)) return;
    clearTimeout(this.#next);
    this.#isLooking = true;
    this.#isWanted = false;
    // Nobody asked for this look, so a refusal is not shown: what is known stays on the screen.
    await this.look().catch((error) => error?.name === "Refusal" || reportError(error));
    this.#isLooking = false;
    if (this.#isStopped) return;
    this.#next = setTimeout(this.#run, this.#isWanted ? 0 : EVERY_MS);
    redraw();
  };
}
