/** @import {Link} from "../core/backend.js" */
/** @import {UnsentMove} from "../phone/unsent.js" */
/** @import {Requests, Table} from "../types.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { backend } from "../core/backend.js";
import { attempt, redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { findSeats } from "../parts/seats.js";
import { cache } from "../phone/cache.js";
import { markGone, refuseToken, tokensFor } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";

/**
 * A table as this device follows it: a live link for each seat that it holds, or one to watch with.
 * @typedef {{token: string | null, link: Link, table: Table | null}} Connection
 */
export class TableClient {
  /** @type {Connection[]} */
  connections = [];
  /** The code with which the backend has refused the table itself, if it has. */
  whyMissing = "";
  /** Whether the backend has said which of this browser's tokens work here. */
  hasRefreshed = false;
  /** The table's circle, if this browser is in it. @type {import("../circle/client.js").CircleClient | null} */
  circle = null;
  #isClosed = false;
  #toldSeen = 0;
  #isSending = false;

  /**
   * @param {string} code
   * @param {(table: Table) => void} ontable
   */
  constructor(code, ontable) {
    this.code = code;
    this.ontable = ontable;
  }

  /** Match the links to the remembered tokens, which another tab may have changed. */
  sync() {
    if (this.#isClosed || this.whyMissing) return;
    const tokens = tokensFor(this.code);
    const { seen = 0 } = cache.get(this.code);
    /** @type {(string | null)[]} */
    const wanted = tokens.length ? tokens : [null];
    for (const { token, link } of this.connections) if (!wanted.includes(token)) link.close();
    this.connections = wanted.map((token) => this.#connectionOf(token) ?? this.#open(token));
    if (seen === this.#toldSeen) return;
    this.#toldSeen = seen;
    for (const { link } of this.connections) link.send({ type: "seen", round: seen });
  }

  /** Take up any seat that a token of a circle, or of an earlier game, has here. */
  async refresh() {
    const before = tokensFor(this.code);
    await findSeats("table", this.code);
    this.hasRefreshed = true;
    const kept = [...tokensFor(this.code), ...Object.values(cache.get(this.code).lost ?? {})];
    if (before.some((token) => !kept.includes(token))) notice(say("page.seat_gone"));
  }

  close() {
    this.#isClosed = true;
    for (const { link } of this.connections) link.close();
  }

  /** The newest table that any link has brought. */
  get table() {
    const known = this.connections.flatMap(({ table }) => table ?? []);
    return known.sort((a, b) => b.version - a.version)[0] ?? null;
  }

  /** The seats held on this device, in the table's order. */
  get seats() {
    return this.connections.flatMap(({ table }) => table?.seat ?? []).sort();
  }

  /** By the tokens, not the links that have answered, or a load would show the first hand. */
  get isShared() {
    return this.connections.length > 1 || Boolean(cache.get(this.code).covered);
  }

  get isLinked() {
    return this.connections.every(({ link }) => link.state !== "down");
  }

  get isHost() {
    return this.connections.some(({ table }) => table && table.seat === table.host);
  }

  /** The host's seat may be standing in for the owner's. */
  get isOwner() {
    return this.connections.some(({ table }) => table && table.seat === table.owner);
  }

  /** @param {number | null} seat */
  tableOf(seat) {
    return this.connections.find(({ table }) => table?.seat === seat)?.table ?? null;
  }

  /**
   * Call one of the table's operations as that seat, or else as any seat of this device.
   * @template {keyof Requests} Name
   * @param {number | null} seat
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  call(seat, name, request) {
    return this.#callWith(this.tokenOf(seat), name, request);
  }

  /** @param {number | null} seat */
  tokenOf(seat) {
    return (this.connections.find(({ table }) => table?.seat === seat) ?? this.connections[0])
      .token;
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
   * The move is remembered until it is answered, so that it outlasts a reload.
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
   * Until it is answered. Its `ply` makes a repeat harmless.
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
    connection.table = table;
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
    const { code } = this;
    if (why !== "bad_token") {
      this.whyMissing = why;
      // A damaged one is not forgotten: a backup may bring it back.
      if (why !== "damaged") markGone("table", code);
      return;
    }
    // The refusal of a call says whether this token can still take its seat back.
    const refusal = await call("show_table", { code }, token).catch((error) => error);
    if (refusal?.code !== "bad_token") {
      this.connections = this.connections.filter((connection) => connection.token !== token); // so it is tried again
      return;
    }
    const tokens = tokensFor(code);
    const { lost } = cache.get(code);
    const seatId = refusal.details?.reclaimable;
    if (token && seatId !== undefined) cache.update(code, { lost: { ...lost, [seatId]: token } });
    // The one who is holding the device now is the one who has left it.
    if (tokens.length > 1 && tokens.includes(token ?? "")) cache.update(code, { covered: true });
    if (!tokens.includes(token ?? "")) return; // it has left by its own wish
    refuseToken(code, token);
    closeSheet();
    if (seatId === undefined) notice(say("page.seat_gone"));
  }
}
