/** @import {Listener, RoomKind} from "../core/backend.js" */
import { python } from "./python.js";

let lastNumber = 0;

/** Follows a room in the worker. A hidden page stops following, so its bots and timer wait. */
export class WorkerLink {
  /** @type {"connecting" | "up"} */
  state = "connecting";
  #number = ++lastNumber;

  /**
   * @param {RoomKind} kind
   * @param {string} code
   * @param {Listener} listener
   */
  constructor(kind, code, listener) {
    this.room = { kind, code };
    this.listener = listener;
    python.links.set(this.#number, (message) => this.#heard(message));
    document.addEventListener("visibilitychange", this.#follow);
    this.#follow();
  }

  /** @param {object} message */
  send(message) {
    python.tell({ ...message, link: this.#number });
  }

  close() {
    document.removeEventListener("visibilitychange", this.#follow);
    python.links.delete(this.#number);
    this.send({ type: "unwatch" });
  }

  #follow = () => {
    const watch = { type: "watch", ...this.room, ...this.listener.hello() };
    this.send(document.hidden ? { type: "unwatch" } : watch);
  };

  /** @param {any} message */
  #heard(message) {
    if (message.type === "refused") {
      this.close();
      return this.listener.onrefused(message.code);
    }
    const isFirst = this.state !== "up";
    this.state = "up";
    if (isFirst) this.listener.onchange();
    this.listener.onmessage(message, isFirst);
  }
}
