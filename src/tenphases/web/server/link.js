/** @import {Listener} from "../core/host.js" */
import { PollLink } from "./poll.js";
import { SocketLink } from "./socket.js";

const POLL_AFTER_MS = 1500;

/** Follows a room by a socket, and by polling for as long as that is not up. */
export class ServerLink {
  /** @type {"connecting" | "up" | "down"} */
  state = "connecting";
  /** @type {PollLink | null} */
  #poll = null;
  #path;
  #listener;
  #inner;
  #socket;
  #patience;

  /**
   * @param {string} path What follows `/api/`.
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    /** @type {Listener} */
    this.#inner = {
      hello: listener.hello,
      onchange: () => this.#choose(),
      onmessage: (message, isFirst) => {
        if (!message.release || message.release === document.documentElement.dataset.release)
          listener.onmessage(message, isFirst);
        else reloadFor(message.release);
      },
      onrefused: (isMissing) => {
        this.close();
        listener.onrefused(isMissing);
      },
    };
    this.#socket = new SocketLink(path, this.#inner);
    this.#patience = setTimeout(() => this.#choose(), POLL_AFTER_MS);
  }

  /** @param {object} message A poll says the same by its next `hello`. */
  send(message) {
    this.#socket.send(message);
  }

  close() {
    clearTimeout(this.#patience);
    this.#socket.close();
    this.#poll?.close();
  }

  #choose() {
    if (this.#socket.state === "up") {
      this.#poll?.close();
      this.#poll = null;
    } else this.#poll ??= new PollLink(this.#path, this.#inner);
    const state = this.#poll?.state ?? "up";
    const before = this.state;
    // A link that was up counts as lost until a poll is answered.
    this.state = state === "connecting" && before !== "connecting" ? "down" : state;
    if (this.state !== before) this.#listener.onchange();
  }
}

let isReloading = false;

/**
 * The server was upgraded under an open page. The pause keeps a page from spinning while old and
 * new processes answer in turn.
 * @param {string} release
 */
function reloadFor(release) {
  if (isReloading) return;
  isReloading = true;
  const hasTried = history.state?.reloadedFor === release;
  history.replaceState({ ...history.state, reloadedFor: release }, "");
  setTimeout(() => location.reload(), hasTried ? 5000 : 0);
}
