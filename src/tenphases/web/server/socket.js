import { retryPause } from "../core/api.js";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 2000;
const CONNECT_WITHIN_MS = 6000;
const WAKE_EVENTS = ["visibilitychange", "pageshow", "online", "offline"];

const TOKEN_REFUSED = 4401;
const NOT_FOUND = 4404;

/**
 * A WebSocket that mends itself. A phone in a pocket loses its socket with no close event, so
 * silence after a ping counts as a loss.
 */
export class SocketLink {
  /** @type {"connecting" | "up" | "down"} */
  state = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #deadline = 0;
  #retry = 0;
  #pings;

  /**
   * @param {string} path What follows `/api/`.
   * @param {import("../core/backend.js").Listener} listener
   */
  constructor(path, listener) {
    this.url = `${location.origin.replace("http", "ws")}/api/${path}/live`;
    this.listener = listener;
    this.#pings = setInterval(this.#check, PING_EVERY_MS);
    for (const name of WAKE_EVENTS) addEventListener(name, this.#check, true);
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this.#pings);
    for (const name of WAKE_EVENTS) removeEventListener(name, this.#check, true);
    this.#drop();
  }

  #connect() {
    this.#drop();
    let socket;
    try {
      socket = new WebSocket(this.url);
    } catch {
      // The browser has none, or forbids it.
      this.#deadline = setTimeout(() => this.#lost());
      return;
    }
    this.#socket = socket;
    this.#deadline = setTimeout(() => this.#lost(), CONNECT_WITHIN_MS);
    socket.onopen = () => this.send(this.listener.hello());
    socket.onmessage = (event) => this.#heard(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code !== TOKEN_REFUSED && code !== NOT_FOUND) return this.#lost();
      this.close();
      this.listener.onrefused(code === NOT_FOUND ? "no_such_room" : "bad_token");
    };
  }

  /** @param {any} message */
  #heard(message) {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    this.#failures = 0;
    const isFirst = this.state !== "up";
    this.#become("up");
    this.listener.onmessage(message, isFirst);
  }

  #check = () => {
    if (!this.#socket) return this.#connect();
    if (this.#deadline) return;
    this.send({ type: "ping" });
    this.#deadline = setTimeout(() => this.#lost(), ANSWER_WITHIN_MS);
  };

  #lost() {
    this.#drop();
    this.#retry = setTimeout(() => this.#connect(), retryPause(this.#failures++));
    this.#become("down");
  }

  #drop() {
    clearTimeout(this.#deadline);
    clearTimeout(this.#retry);
    this.#deadline = 0;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {"up" | "down"} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.listener.onchange();
  }
}
