/** @import {RoomKind} from "../core/backend.js" */
/** @import {Pad, Table} from "../types.js" */
import { backend } from "../core/backend.js";
import { redraw } from "../core/redraw.js";
import { isPadOver } from "../pad/ending.js";
import { isOver } from "../phone/rooms.js";
import { nameBotsSeats } from "../table/roster.js";

/**
 * A live view of a table or a pad for the big screen. It connects with no token, so it never
 * receives a hand, even if a player uses the same browser.
 */
export class Watched {
  /** @type {Table | null} */
  table = null;
  /** @type {Pad | null} */
  pad = null;
  isMissing = false;
  /**
   * When the game ended: 0 if that was before watching began, and null while it goes on.
   * @type {number | null}
   */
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

  /** The code of this game's rematch, or null. */
  get rematch() {
    return this.table?.rematch ?? this.pad?.next_pad ?? null;
  }

  close() {
    this.#link.close();
  }

  /** @param {{table?: Table, pad?: Pad}} message */
  #accept({ table, pad }) {
    const hasEnded = table ? isOver(table) : !pad || isPadOver(pad);
    this.endedAt = hasEnded ? (this.endedAt ?? (this.isKnown ? Date.now() : 0)) : null;
    if (table) nameBotsSeats(table);
    [this.table, this.pad] = [table ?? null, pad ?? null];
    redraw();
  }
}
