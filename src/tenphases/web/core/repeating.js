import { redraw } from "./redraw.js";

const EVERY_MS = 4000;

/** Refreshes now, every few seconds while the page is visible, and when it comes back into view. */
export class Repeating {
  #next = 0;
  #isRefreshing = false;
  #isWanted = false;
  #isStopped = false;

  /** @param {() => Promise<unknown>} refresh */
  constructor(refresh) {
    this.refresh = refresh;
    document.addEventListener("visibilitychange", this.#run);
    this.now();
  }

  /** Refresh at once, or straight after a refresh that is under way. */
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
    if (this.#isRefreshing || this.#isStopped || (document.hidden && !this.#isWanted)) return;
    clearTimeout(this.#next);
    this.#isRefreshing = true;
    this.#isWanted = false;
    // Nobody asked for this refresh, so a refusal is not shown: what is known stays on the screen.
    await this.refresh().catch((error) => error?.name === "Refusal" || reportError(error));
    this.#isRefreshing = false;
    if (this.#isStopped) return;
    this.#next = setTimeout(this.#run, this.#isWanted ? 0 : EVERY_MS);
    redraw();
  };
}
