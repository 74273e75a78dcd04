/** @import {Listener} from "../core/backend.js" */
import { PollLink } from "./poll.js";
import { push } from "./push.js";
import { SocketLink } from "./socket.js";

const POLL_AFTER_MS = 1500;
const LEAVE_AFTER_MS = 10_000;

/** Follows a room by a socket, and by polling for as long as that is not up. */
export class ServerLink {
  /** @type {"connecting" | "up" | "down"} */
  state = "connecting";
  /** @type {PollLink | null} */
  #poll = null;
  #path;
  #listener;
  #inner;
  /** @type {SocketLink | null} */
  #socket = null;
  #patience = 0;
  #leaving = 0;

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
      onrefused: (code) => {
        this.close();
        listener.onrefused(code);
      },
    };
    document.addEventListener("visibilitychange", this.#followVisibility);
    this.#connect();
  }

  /** @param {object} message A poll says the same by its next `hello`. */
  send(message) {
    this.#socket?.send(message);
  }

  close() {
    document.removeEventListener("visibilitychange", this.#followVisibility);
    clearTimeout(this.#leaving);
    this.#disconnect();
  }

  #connect() {
    this.#socket = new SocketLink(this.#path, this.#inner);
    this.#patience = setTimeout(() => this.#choose(), POLL_AFTER_MS);
  }

  #disconnect() {
    clearTimeout(this.#patience);
    this.#socket?.close();
    this.#poll?.close();
    this.#socket = this.#poll = null;
  }

  /** Only someone who is away is reminded, so a hidden page leaves if reminders are wanted. */
  #followVisibility = () => {
    clearTimeout(this.#leaving);
    if (!document.hidden && !this.#socket) this.#connect();
    if (document.hidden && push.isOn())
      this.#leaving = setTimeout(() => this.#disconnect(), LEAVE_AFTER_MS);
  };

  #choose() {
    if (this.#socket?.state === "up") {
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
