import { inBackground } from "./redraw.js";

const EVERY_MS = 4000;

/** @type {Set<Repeating>} */
const running = new Set();

/** Have the screen that is showing refresh what it knows, at once. */
export function refreshScreen() {
  for (const each of running) each.now();
}

/** Refreshes now, every few seconds while the page is visible, and when it comes back into view. */
export class Repeating {
  #next = 0;
  #isRefreshing = false;
  #isWanted = false;
  #isStopped = false;

  /**
   * @param {() => Promise<unknown>} refresh
   * @param {boolean} [isTimed] If not, the passing of time alone brings no refresh.
   */
  constructor(refresh, isTimed = true) {
    this.refresh = refresh;
    this.isTimed = isTimed;
    running.add(this);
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
    running.delete(this);
    clearTimeout(this.#next);
    document.removeEventListener("visibilitychange", this.#run);
  }

  #run = async () => {
    if (this.#isRefreshing || this.#isStopped || (document.hidden && !this.#isWanted)) return;
    clearTimeout(this.#next);
    this.#isRefreshing = true;
    this.#isWanted = false;
    await inBackground(this.refresh());
    this.#isRefreshing = false;
    if (this.#isStopped) return;
    if (this.#isWanted || this.isTimed)
      this.#next = setTimeout(this.#run, this.#isWanted ? 0 : EVERY_MS);
  };
}
