/** The round that is being filled in. It outlives a reload, but not its own round. */
import { memory } from "../core/memory.js";
import { Entry } from "./entry.js";

export class Ticks {
  entry = new Entry();
  /** @type {number | undefined} */
  #round;
  #written = "";

  /** @param {string} code */
  constructor(code) {
    this.key = `ticks.${code}`;
  }

  /**
   * Bring the ticks and the storage in line, so that two tabs show the same.
   * @param {number} round The one that is next.
   */
  follow(round) {
    const stored = memory.get(this.key) ?? {};
    if (JSON.stringify(stored) !== this.#written) {
      const { round: theirs, ...lines } = stored;
      this.#round = theirs;
      this.entry.lines = lines;
    }
    // A tab that has not yet heard of the last round must not lower it for the others.
    if (this.#round === undefined || this.#round < round) {
      if (this.#round !== undefined) this.entry = new Entry();
      this.#round = round;
    }
    this.#write();
  }

  /**
   * @param {number} round
   * @param {Entry} entry
   */
  set(round, entry) {
    [this.#round, this.entry] = [round, entry];
    this.#write();
  }

  #write() {
    const filled = Object.entries(this.entry.lines).filter(
      ([, { opened, points, phase }]) => opened || points || phase,
    );
    const ticks = filled.length ? { ...Object.fromEntries(filled), round: this.#round } : {};
    if (JSON.stringify(ticks) === this.#written) return;
    this.#written = JSON.stringify(ticks);
    memory.set(this.key, filled.length ? ticks : null);
  }
}
