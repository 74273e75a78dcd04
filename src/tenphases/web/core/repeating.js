import { inBackground } from "./redraw.js";

const EVERY_MS = 4000;

/** @type {Set<Repeating>} */
const running = new Set();

/** Make every running `Repeating` refresh at once, so that the current screen reloads its data. */
export function refreshScreen() {
  for (const each of running) each.now();
}

/**
 * A poller. It calls `refresh` at once, every few seconds while the page is visible, and whenever
 * the page becomes visible again.
 */
export class Repeating {
  #next = 0;
  #isRefreshing = false;
  #isWanted = false;
  #isStopped = false;

  /**
   * @param {() => Promise<unknown>} refresh
   * @param {boolean} [isTimed] False turns off the refresh every few seconds.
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
