/** @import {RoomKind} from "../core/backend.js" */
/** @import {Pad, Table} from "../types.js" */
import { backend } from "../core/backend.js";
import { redraw } from "../core/redraw.js";
import { isOver } from "../phone/rooms.js";
import { nameBotsSeats } from "../table/roster.js";

/** A table or a pad, followed with no token: so no hand ever comes, whoever else uses the browser. */
export class Watched {
  /** @type {Table | null} */
  table = null;
  /** @type {Pad | null} */
  pad = null;
  isMissing = false;
  /** @type {number | null} When it ended: 0 if before it was watched, and null while it goes on. */
  endedAt = null;
  #link;

  /**
   * @param {RoomKind} kind
   * @param {string} code
   */
  constructor(kind, code) {
    this.kind = kind;
    this.code = code;
    this.#link = backend.follow(kind, code, {
      hello: () => ({ token: null }),
      onmessage: (message) => message.type === kind && this.#accept(message),
      onchange: redraw,
      onrefused: () => {
        this.isMissing = true;
        redraw();
      },
    });
  }

  get isKnown() {
    return !this.isMissing && Boolean(this.table ?? this.pad);
  }

  get isLinked() {
    return this.#link.state !== "down";
  }

  /** The code of the game that was made to follow it, if any. */
  get rematch() {
    return this.table?.rematch ?? this.pad?.next_pad ?? null;
  }

  close() {
    this.#link.close();
  }

  /** @param {{table?: Table, pad?: Pad}} message */
  #accept({ table, pad }) {
    const hasEnded = table
      ? isOver(table)
      : pad?.winner !== null || pad.ended || pad.next_pad !== null;
    this.endedAt = hasEnded ? (this.endedAt ?? (this.isKnown ? Date.now() : 0)) : null;
    if (table) nameBotsSeats(table);
    [this.table, this.pad] = [table ?? null, pad ?? null];
    redraw();
  }
}
