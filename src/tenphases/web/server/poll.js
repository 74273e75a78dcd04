import { Refusal, retryPause } from "../core/api.js";
import { send } from "./http.js";

const POLL_EVERY_MS = 700;

/**
 * Follows a room by asking again and again. No request is held open: a browser allows a site six,
 * and one phone may hold seven seats.
 */
export class PollLink {
  /** @type {"connecting" | "up" | "down"} */
  state = "connecting";
  #isClosed = false;
  #failures = 0;
  #next = 0;
  #last = "";

  /**
   * @param {string} path What follows `/api/`.
   * @param {import("../core/backend.js").Listener} listener
   */
  constructor(path, listener) {
    this.url = `/api/${path}/live`;
    this.listener = listener;
    this.#poll();
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#next);
  }

  async #poll() {
    const message = await send("POST", this.url, this.listener.hello()).catch((error) => error);
    if (this.#isClosed) return;
    const refusal = message instanceof Refusal ? message : null;
    if (refusal && ["bad_token", "damaged", "no_such_room"].includes(refusal.code))
      return this.listener.onrefused(refusal.code);
    const isHeard = !refusal && Boolean(message?.type);
    this.#failures = isHeard ? 0 : this.#failures + 1;
    this.#next = setTimeout(
      () => this.#poll(),
      isHeard ? POLL_EVERY_MS : retryPause(this.#failures),
    );

    const [before, written] = [this.state, JSON.stringify(message)];
    this.state = isHeard ? "up" : "down";
    if (this.state !== before) this.listener.onchange();
    if (isHeard && (before !== "up" || written !== this.#last))
      this.listener.onmessage(message, before !== "up");
    this.#last = written;
  }
}
