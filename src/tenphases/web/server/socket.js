import { retryPause } from "../core/api.js";
import { language } from "../core/words.js";
import { refusalOf } from "./http.js";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 2000;
const CONNECT_WITHIN_MS = 6000;
const WAKE_EVENTS = ["visibilitychange", "pageshow", "online", "offline"];

const TOKEN_REFUSED = 4401;
const NOT_FOUND = 4404;
/** A longer call goes by HTTP, which refuses one that is too long in words. */
const LONGEST_CALL = 4000;

/** @type {Set<SocketLink>} */
const links = new Set();

/**
 * Call an operation over the socket that follows its room with that token.
 * @param {string} path The room's, after `/api/`.
 * @param {string | null} token
 * @param {string} name
 * @param {object} request
 * @returns {Promise<object | null>} The room. Null if no socket is up, or it was lost meanwhile.
 */
export async function callBySocket(path, token, name, request) {
  const link = [...links].find((each) => each.path === path && each.token === token);
  const isUsable = link?.state === "up" && navigator.onLine;
  return isUsable && JSON.stringify(request).length < LONGEST_CALL
    ? link.call(name, request)
    : null;
}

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
  #lastCall = 0;
  /** @type {Map<number, (message: any) => void>} By id, the calls that await an answer. */
  #calls = new Map();

  /**
   * @param {string} path What follows `/api/`.
   * @param {import("../core/backend.js").Listener} listener
   */
  constructor(path, listener) {
    this.path = path;
    this.token = listener.hello().token;
    this.listener = listener;
    links.add(this);
    this.#pings = setInterval(this.#check, PING_EVERY_MS);
    for (const name of WAKE_EVENTS) addEventListener(name, this.#check, true);
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  /**
   * @param {string} name
   * @param {object} request
   */
  async call(name, request) {
    const id = ++this.#lastCall;
    this.send({ type: "call", id, name, request, language });
    this.#deadline ||= setTimeout(() => this.#lost(), ANSWER_WITHIN_MS);
    const message = await new Promise((resolve) => this.#calls.set(id, resolve));
    this.#calls.delete(id);
    if (message?.error) throw refusalOf(message.error, message.status);
    return message ? message[message.type] : null;
  }

  close() {
    links.delete(this);
    clearInterval(this.#pings);
    for (const name of WAKE_EVENTS) removeEventListener(name, this.#check, true);
    this.#drop();
  }

  #connect() {
    this.#drop();
    let socket;
    try {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${this.path}/live`);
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
    this.#calls.get(message.id)?.(message);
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
    for (const giveUp of this.#calls.values()) giveUp(null);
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
