/** The page's end of the worker in which Python runs. */
import { Refusal } from "../core/api.js";
import { notice } from "../core/voice.js";
import { language, say } from "../core/words.js";

/** @typedef {"download" | "browser" | "crash"} Failure */

class Python extends EventTarget {
  /** The share that is downloaded, or null before the first byte. @type {number | null} */
  progress = null;
  isReady = false;
  /** @type {Failure | null} */
  failure = null;
  /** @type {Map<number, (message: any) => void>} */
  links = new Map();
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, (outcome: any) => void>} */
  #asked = new Map();
  #lastId = 0;

  /** @type {Promise<void>} */
  ready = new Promise((resolve) =>
    this.addEventListener("change", () => this.isReady && resolve()),
  );

  start() {
    if (!["Worker", "WebAssembly", "DecompressionStream"].every((name) => name in self)) {
      return this.#become({ failure: "browser" });
    }
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#heard(data);
    // A script that did not arrive gives a bare event; one that did not run, a message too.
    this.#worker.onerror = ({ message }) =>
      this.#become({ failure: this.isReady ? "crash" : message ? "browser" : "download" });
  }

  /**
   * Send a message whose refusal, if any, is simply shown.
   * @param {object} message
   */
  tell(message) {
    this.#worker?.postMessage({ message, language });
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer} [file]
   */
  async ask(message, file) {
    const id = ++this.#lastId;
    this.#worker?.postMessage({ id, message, file, language });
    const { answer, error } = this.failure
      ? this.#failed()
      : await new Promise((resolve) => this.#asked.set(id, resolve));
    this.#asked.delete(id);
    if (error) throw new Refusal(error);
    return answer;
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
    else this.#become(data);
  }

  /** @param {Partial<Pick<Python, "progress" | "isReady" | "failure">>} state */
  #become(state) {
    Object.assign(this, state);
    if (this.failure) for (const settle of this.#asked.values()) settle(this.#failed());
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
