/** @import {Link} from "../core/host.js" */
/** @import {Requests, Table} from "../types.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { host } from "../core/host.js";
import { tables } from "../core/memory.js";
import { redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";

/**
 * This device's place at a table: a live link for each seat that it holds, or one to watch with.
 * @typedef {{token: string | null, link: Link, table: Table | null}} Place
 */
export class TableClient {
  /** @type {Place[]} */
  places = [];
  isMissing = false;
  #isClosed = false;
  #toldSeen = 0;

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
    if (this.#isClosed || this.isMissing) return;
    const { tokens, seen = 0 } = tables.get(this.code);
    /** @type {(string | null)[]} */
    const wanted = tokens.length ? tokens : [null];
    for (const { token, link } of this.places) if (!wanted.includes(token)) link.close();
    this.places = wanted.map((token) => this.#placeOf(token) ?? this.#open(token));
    if (seen === this.#toldSeen) return;
    this.#toldSeen = seen;
    for (const { link } of this.places) link.send({ type: "seen", round: seen });
  }

  close() {
    this.#isClosed = true;
    for (const { link } of this.places) link.close();
  }

  /** The newest table that any link has brought. */
  get table() {
    const known = this.places.flatMap(({ table }) => table ?? []);
    return known.sort((a, b) => b.version - a.version)[0] ?? null;
  }

  /** The seats held on this device, in the table's order. */
  get seats() {
    return this.places.flatMap(({ table }) => table?.seat ?? []).sort();
  }

  /** By the tokens, not the links that have answered, or a load would show the first hand. */
  get isShared() {
    return this.places.length > 1;
  }

  get isLinked() {
    return this.places.every(({ link }) => link.state !== "down");
  }

  get isHost() {
    return this.places.some(({ table }) => table && table.seat === table.host);
  }

  /** @param {number | null} seat */
  tableOf(seat) {
    return this.places.find(({ table }) => table?.seat === seat)?.table ?? null;
  }

  /**
   * Call one of the table's operations as that seat, or else as any seat of this device.
   * @template {keyof Requests} Name
   * @param {number | null} seat
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  async call(seat, name, request) {
    const { token } = this.places.find(({ table }) => table?.seat === seat) ?? this.places[0];
    const whole = /** @type {Requests[Name]} */ ({ ...request, code: this.code });
    const answer = await call(name, whole, token);
    if (answer?.seats) this.#accept(token, answer, (known) => answer.version > known);
    return answer;
  }

  /**
   * Send a move until it is answered. Its `ply` makes a repeat harmless.
   * @param {Table} table
   * @param {string} move
   */
  async play({ seat, ply }, move) {
    for (let failures = 0; !this.#isClosed; failures++) {
      try {
        return await this.call(seat, "make_move", { move, ply });
      } catch (error) {
        if (error instanceof Refusal && error.code === "stale_ply")
          return this.call(seat, "show_table", {});
        if (!isPassing(error)) throw error;
        if (!failures) notice(say("page.move_waits"));
        await new Promise((resume) => setTimeout(resume, retryPause(failures)));
      }
    }
  }

  /** @param {string | null} token */
  #placeOf(token) {
    return this.places.find((place) => place.token === token);
  }

  /**
   * @param {string | null} token
   * @returns {Place}
   */
  #open(token) {
    const link = host.follow("table", this.code, {
      hello: () => ({ token, seen: tables.get(this.code).seen ?? 0 }),
      // A new socket's word stands even if its version is lower: a backup may have been restored.
      onmessage: ({ type, table }, isFirst) =>
        type === "table" &&
        this.#accept(token, table, (known) => isFirst || table.version >= known),
      onchange: redraw,
      onrefused: (isMissing) => this.#refused(token, isMissing),
    });
    return { token, link, table: null };
  }

  /**
   * @param {string | null} token
   * @param {Table} table
   * @param {(knownVersion: number) => boolean} isNews
   */
  #accept(token, table, isNews) {
    const place = this.#placeOf(token);
    if (!place || this.#isClosed || !isNews(place.table?.version ?? 0)) return;
    place.table = table;
    this.ontable(table);
    redraw();
  }

  /**
   * @param {string | null} token
   * @param {boolean} isMissing
   */
  #refused(token, isMissing) {
    if (isMissing) this.isMissing = true;
    else {
      tables.dropToken(this.code, token);
      closeSheet();
      notice(say("page.seat_gone"));
    }
    redraw();
  }
}
