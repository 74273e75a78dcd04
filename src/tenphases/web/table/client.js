/** @import {Link} from "../core/backend.js" */
/** @import {UnsentMove} from "../phone/unsent.js" */
/** @import {Power, Requests, Table} from "../types.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { backend } from "../core/backend.js";
import { attempt, redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { Access } from "../people/access.js";
import { cache } from "../phone/cache.js";
import { heldIn, markGone } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";
import { nameBotsSeats } from "./roster.js";

/**
 * This device's live view of one table. It keeps a connection for each token that it holds there,
 * or one connection to watch with.
 * @typedef {{token: string | null, link: Link, table: Table | null}} Connection
 */
export class TableClient {
  /** @type {Connection[]} */
  connections = [];
  /** The error code with which the backend refused access to the table, or "" if it has not. */
  whyMissing = "";
  /**
   * The tokens of the seats that this device left on purpose, whose loss needs no notice.
   * @type {Set<string | null>}
   */
  #givenUp = new Set();
  #isClosed = false;
  #toldSeen = 0;
  #isSending = false;
  /** When each table was received, by this device's clock. @type {WeakMap<Table, number>} */
  #cameAt = new WeakMap();

  /**
   * @param {string} code
   * @param {(table: Table) => void} ontable
   */
  constructor(code, ontable) {
    this.code = code;
    this.ontable = ontable;
    this.access = new Access("table", code, (lost) => this.#tellOfLoss(lost));
  }

  /**
   * Open and close connections to match this device's valid tokens, and tell them the last round
   * whose result was seen.
   */
  sync() {
    const { tokens, overseer, isReady } = this.access;
    if (this.#isClosed || this.whyMissing || !isReady) return;
    const { seen = 0 } = cache.get(this.code);
    const wanted = tokens.length && !overseer ? tokens : [...tokens, overseer];
    for (const { token, link } of this.connections) if (!wanted.includes(token)) link.close();
    this.connections = wanted.map((token) => this.#connectionOf(token) ?? this.#open(token));
    if (seen === this.#toldSeen) return;
    this.#toldSeen = seen;
    for (const { link } of this.connections) link.send({ type: "seen", round: seen });
  }

  close() {
    this.#isClosed = true;
    this.access.stop();
    for (const { link } of this.connections) link.close();
  }

  /** The newest table received on a seat's connection, or else on any connection. */
  get table() {
    const known = this.connections.flatMap(({ table }) => table ?? []);
    const seated = known.filter(({ seat }) => seat !== null);
    return (seated.length ? seated : known).sort((a, b) => b.version - a.version)[0] ?? null;
  }

  /** The seconds until a bot plays for the person on turn, or null if no clock runs. */
  get secondsLeft() {
    const { table } = this;
    if (!table || table.time_left === null) return null;
    const passed = (Date.now() - (this.#cameAt.get(table) ?? 0)) / 1000;
    return Math.max(0, Math.ceil(table.time_left - passed));
  }

  /** The seats held on this device, in the table's order. */
  get seats() {
    return this.connections.flatMap(({ table }) => table?.seat ?? []).sort((a, b) => a - b);
  }

  /**
   * This device's seats whose hands it may see. A bot plays its other seats until the next deal.
   */
  get playableSeats() {
    return this.seats.filter((seat) => !this.tableOf(seat)?.hand_hidden);
  }

  /**
   * Whether several players share this device. It counts tokens, not the connections that have
   * answered, or a page load would briefly show the first player's hand.
   */
  get isShared() {
    return this.access.tokens.length > 1 || Boolean(cache.get(this.code).covered);
  }

  get isLinked() {
    return this.connections.every(({ link }) => link.state !== "down");
  }

  /**
   * Return whether anyone on this device has `power` over the table, such as to host or delete it.
   * @param {Power} power
   */
  may(power) {
    return this.#connectionWith(power) !== undefined;
  }

  /** @param {number | null} seat */
  tableOf(seat) {
    return this.connections.find(({ table }) => table?.seat === seat)?.table ?? null;
  }

  /**
   * Call a table operation with the token of `seat`, or else with this device's first token.
   * @template {keyof Requests} Name
   * @param {number | null} seat
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  call(seat, name, request) {
    return this.#callWith(this.tokenOf(seat), name, request);
  }

  /**
   * Call a table operation with the token of whoever on this device has `power`.
   * @template {keyof Requests} Name
   * @param {Power} power
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  callAs(power, name, request) {
    return this.#callWith(this.#connectionWith(power)?.token ?? null, name, request);
  }

  /**
   * Give up a seat of this device.
   * @param {number | null} seat
   * @param {Omit<Requests["leave_game"], "code">} [how]
   */
  async leave(seat, how = {}) {
    const token = this.tokenOf(seat);
    this.#givenUp.add(token);
    await this.#callWith(token, "leave_game", how);
    await this.access.refresh();
  }

  /** @param {number | null} seat */
  tokenOf(seat) {
    const own = this.connections.find(({ table }) => seat !== null && table?.seat === seat);
    return (own ?? this.connections[0])?.token ?? null;
  }

  /**
   * @template {keyof Requests} Name
   * @param {string | null} token
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  async #callWith(token, name, request) {
    const whole = /** @type {Requests[Name]} */ ({ ...request, code: this.code });
    const answer = await call(name, whole, token);
    if (answer?.seats) this.#accept(token, answer, (known) => answer.version > known);
    return answer;
  }

  /**
   * Send a move to the backend. The move is stored until it is answered, so it survives a reload.
   * @param {Table} table
   * @param {string} move
   */
  play({ seat, ply }, move) {
    const waiting = { token: this.tokenOf(seat), move, ply };
    unsent.set("move", this.code, waiting);
    return this.#send(waiting);
  }

  /** @param {UnsentMove} waiting */
  async #send(waiting) {
    this.#isSending = true;
    try {
      await this.#repeat(waiting);
    } finally {
      this.#isSending = false;
      const isLatest = unsent.get("move", this.code)?.ply === waiting.ply;
      if (isLatest && !this.#isClosed) unsent.set("move", this.code, null);
    }
  }

  /**
   * Send a move, and retry after temporary errors until it is answered. A repeat is harmless, since
   * the move's `ply` says which position it is for.
   * @param {UnsentMove} waiting
   */
  async #repeat({ token, move, ply }) {
    for (let failures = 0; !this.#isClosed; failures++) {
      try {
        return await this.#callWith(token, "make_move", { move, ply });
      } catch (error) {
        if (error instanceof Refusal && error.code === "stale_ply")
          return this.#callWith(token, "show_table", {});
        if (!isPassing(error)) throw error;
        if (!failures) notice(say("page.move_waits"));
        await new Promise((resume) => setTimeout(resume, retryPause(failures)));
      }
    }
  }

  /**
   * Return a connection whose token has `power`, if there is one. Whoever hosts for an absent owner
   * may also end the game.
   * @param {Power} power
   */
  #connectionWith(power) {
    const comesWithHosting = power === "host" || power === "end";
    return this.connections.find(({ table }) => {
      const isHosting = table && table.seat !== null && table.seat === table.host;
      return table?.powers.includes(power) || (comesWithHosting && isHosting);
    });
  }

  /** @param {string | null} token */
  #connectionOf(token) {
    return this.connections.find((connection) => connection.token === token);
  }

  /**
   * @param {string | null} token
   * @returns {Connection}
   */
  #open(token) {
    const link = backend.follow("table", this.code, {
      hello: () => ({ token, seen: cache.get(this.code).seen ?? 0 }),
      // A new socket's word stands even if its version is lower: a backup may have been restored.
      onmessage: ({ type, table }, isFirst) =>
        type === "table" &&
        this.#accept(token, table, (known) => isFirst || table.version >= known),
      onchange: redraw,
      onrefused: (why) => attempt(() => this.#refused(token, why)),
    });
    return { token, link, table: null };
  }

  /**
   * @param {string | null} token
   * @param {Table} table
   * @param {(knownVersion: number) => boolean} isNews
   */
  #accept(token, table, isNews) {
    const connection = this.#connectionOf(token);
    if (!connection || this.#isClosed || !isNews(connection.table?.version ?? 0)) return;
    nameBotsSeats(table);
    connection.table = table;
    this.#cameAt.set(table, Date.now());
    this.ontable(table);
    const waiting = unsent.get("move", this.code);
    if (waiting && waiting.token === token && !this.#isSending) attempt(() => this.#send(waiting));
    redraw();
  }

  /**
   * @param {string | null} token
   * @param {string} why
   */
  async #refused(token, why) {
    const connection = this.#connectionOf(token);
    if (why !== "bad_token") {
      this.whyMissing = why;
      // A damaged one is not forgotten: a backup may bring it back.
      if (why !== "damaged") markGone("table", this.code);
    } else if (connection) connection.table = null;
    await this.access.refresh().catch(() => {});
    // If the token works after all, `sync` tries it again.
    this.connections = this.connections.filter((each) => each !== connection);
  }

  /** @param {string[]} lost */
  #tellOfLoss(lost) {
    const taken = lost.filter((token) => !this.#givenUp.delete(token));
    if (!taken.length) return;
    closeSheet();
    // A token that can take its person back is asked about that instead.
    if (!heldIn(this.access.circle, "former").length) notice(say("page.seat_gone"));
  }
}
