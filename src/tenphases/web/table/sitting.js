/** @import {Table} from "../types.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { Link, NOT_FOUND } from "../core/link.js";
import { tables } from "../core/memory.js";
import { redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";

/**
 * This device's place at a table: a live link for each seat that it holds, or one to watch with.
 * @typedef {{token: string | null, link: Link, table: Table | null}} Place
 */
export class Sitting {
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
   * Call one of the table's routes as that seat, or else as any seat of this device.
   * @param {number | null} seat
   * @param {string} method
   * @param {string} route
   * @param {unknown} [body]
   */
  async call(seat, method, route, body) {
    const { token } = this.places.find(({ table }) => table?.seat === seat) ?? this.places[0];
    const answer = await call(method, `tables/${this.code}${route}`, { token, body });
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
        return await this.call(seat, "POST", "/moves", { move, ply });
      } catch (error) {
        if (error instanceof Refusal && error.status === 409) return this.call(seat, "GET", "");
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
    const link = new Link(`tables/${this.code}`, {
      hello: () => ({ token, seen: tables.get(this.code).seen ?? 0 }),
      // A new socket's word stands even if its version is lower: a backup may have been restored.
      onmessage: ({ type, table }, isFirst) =>
        type === "table" &&
        this.#accept(token, table, (known) => isFirst || table.version >= known),
      onchange: redraw,
      onrefused: (reason) => this.#refused(token, reason),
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
   * @param {number} reason
   */
  #refused(token, reason) {
    if (reason === NOT_FOUND) this.isMissing = true;
    else {
      tables.dropToken(this.code, token);
      closeSheet();
      notice(say("page.seat_gone"));
    }
    redraw();
  }
}
