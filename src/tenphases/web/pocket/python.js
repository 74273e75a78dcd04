/** The page's end of the worker in which Python runs. */
import { Refusal } from "../core/api.js";
import { showProgress } from "../core/progress.js";
import { notice } from "../core/voice.js";
import { language, say } from "../core/words.js";
import { early, worker } from "./spawn.js";

/** @typedef {"download" | "browser" | "crash"} Failure */

class Python extends EventTarget {
  /** The share that is downloaded, or null before the first byte. @type {number | null} */
  progress = null;
  isReady = false;
  /** @type {Failure | null} */
  failure = null;
  /** Whether the database has failed for all its retries, and has stored nothing since. */
  isStorageLost = false;
  /** @type {Map<number, (message: any) => void>} */
  links = new Map();
  /** @type {Map<number, (outcome: any) => void>} */
  #asked = new Map();
  #lastId = 0;

  /** @type {Promise<void>} */
  ready = new Promise((resolve) =>
    this.addEventListener("change", () => this.isReady && resolve()),
  );

  /** Resolves once Python has started, or has failed to. @type {Promise<void>} */
  settled = new Promise((resolve) =>
    this.addEventListener("change", () => (this.isReady || this.failure) && resolve()),
  );

  listen() {
    if (!worker) return this.#become({ failure: "browser" });
    /** @param {MessageEvent | ErrorEvent} event */
    const hear = (event) => {
      if ("data" in event) return this.#heard(event.data);
      // A script that did not arrive gives a bare event; one that did not run, a message too.
      this.#become({ failure: this.isReady ? "crash" : event.message ? "browser" : "download" });
    };
    worker.onmessage = worker.onerror = hear;
    for (const event of early.splice(0)) hear(event);
  }

  /**
   * Send a message whose refusal, if any, is simply shown.
   * @param {object} message
   */
  tell(message) {
    worker?.postMessage({ message, language });
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer} [file]
   */
  async ask(message, file) {
    const id = ++this.#lastId;
    worker?.postMessage({ id, message, file, language });
    const { answer, error } = this.failure
      ? this.#failed()
      : await new Promise((resolve) => this.#asked.set(id, resolve));
    this.#asked.delete(id);
    if (error) throw new Refusal(error);
    return answer;
  }

  /** Note that the database has failed for the page itself, so that a reload is offered. */
  noteStorageLost() {
    this.#become({ isStorageLost: true });
  }

  #failed() {
    return { answer: null, error: { message: say(`page.pocket.failed.${this.failure}`) } };
  }

  /** @param {any} data */
  #heard(data) {
    if ("outcome" in data) {
      const outcome = JSON.parse(data.outcome);
      if (data.id) this.#asked.get(data.id)?.(outcome);
      else if (outcome.error && outcome.error.code !== "no_such_room")
        notice(outcome.error.message);
    } else if ("link" in data) this.links.get(data.link)?.(JSON.parse(data.message));
    else if ("share" in data) showProgress(data.share);
    else this.#become(data);
  }

  /** @param {Partial<Pick<Python, "progress" | "isReady" | "failure" | "isStorageLost">>} state */
  #become(state) {
    if (Object.entries(state).every(([name, value]) => Reflect.get(this, name) === value)) return;
    Object.assign(this, state);
    if (this.failure) for (const settle of this.#asked.values()) settle(this.#failed());
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
