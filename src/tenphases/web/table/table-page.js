/** @import {Table} from "../types.js" */

import { CircleClient } from "../circle/client.js";
import { backend } from "../core/backend.js";
import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { attempt, redraw } from "../core/redraw.js";
import { Repeating } from "../core/repeating.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { claimSheet, followClaim } from "../parts/claims.js";
import { linkDownNote, missingPage, waitingPage } from "../parts/controls.js";
import { isOver } from "../parts/game-row.js";
import { handoverSheet } from "../parts/handovers.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { tokensFor } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { goalSheet } from "../solo/guided.js";
import { Board } from "./board.js";
import { claimable } from "./claimable.js";
import { TableClient } from "./client.js";
import { Lobby } from "./lobby.js";
import { resultSheet } from "./round-result.js";
import { forgetTimeouts, timeoutSheet } from "./timer.js";

/** Everything at `/t/{code}`: the lobby, the game and its ending, as the table's status says. */
export class TablePage extends Screen {
  /** @type {Repeating | null} */
  #refreshing = null;
  #refreshedFor = "";
  /** @type {import("./ending.js").Ending | null} */
  #ending = null;
  /** The status and the circle of the table that was last heard. */
  #heardState = "";

  /** @param {string} code */
  constructor(code) {
    super();
    this.client = new TableClient(code, (table) => this.#heard(table));
    this.lobby = new Lobby(this.client);
    this.board = new Board(this.client, this);
  }

  connectedCallback() {
    this.#refreshing = new Repeating(() => this.#refresh());
    this.#loadEnding().catch(() => {}); // it is tried again when the game ends
  }

  disconnectedCallback() {
    this.#refreshing?.stop();
    this.client.close();
    this.board.close();
  }

  draw() {
    this.client.sync();
    const { table } = this.client;
    const playing = table?.status === "playing" ? table : null;
    const shown =
      table && !this.client.whyMissing && (this.board.lastTable.follow(table) ?? playing);
    this.toggleAttribute("data-playing", Boolean(shown));
    if (shown) this.board.drawWith(table, shown, () => super.draw());
    else super.draw();
  }

  staysAwake() {
    return this.hasAttribute("data-playing");
  }

  view() {
    const { table, whyMissing, isLinked } = this.client;
    if (whyMissing) return missingPage(say("page.no_table"), whyMissing);
    // Or someone who has a seat would be offered a second one.
    if (!table || (!this.client.hasRefreshed && !this.client.seats.length))
      return waitingPage(isLinked);
    if (this.hasAttribute("data-playing")) return this.board.view();
    return [
      !isLinked && linkDownNote(),
      table.status === "lobby"
        ? this.lobby.view(table)
        : (this.#ending?.view(table) ?? waitingPage(isLinked)),
    ];
  }

  pressingSheet() {
    const { client } = this;
    const { table } = client;
    if (!table || client.whyMissing) return null;
    const room = claimable(client, table);
    return (
      claimSheet(room) ??
      handoverSheet(room) ??
      client.circle?.pressingSheet() ??
      timeoutSheet(client, table) ??
      resultSheet(table, this.board.lastTable) ??
      goalSheet(table, client.seats[0])
    );
  }

  tabTitle() {
    const { table, seats } = this.client;
    return table && table.turn !== null && seats.includes(table.turn)
      ? say("page.your_turn")
      : null;
  }

  /** Ask for this device's seats again whenever anything that they depend on has changed. */
  async #refresh() {
    const { client } = this;
    const id = client.table?.circle;
    if (id && tokens.of(id).length && !cache.get(id).gone) {
      const isFirst = !client.circle;
      client.circle ??= new CircleClient(id);
      if (isFirst || backend.reachesOtherDevices) await client.circle.load();
    }
    const { code, table, whyMissing } = client;
    const known = JSON.stringify([
      table?.status,
      table?.seats.map((seat) => seat.member),
      table?.claims.map((claim) => claim.id),
      tokensFor(code),
      id && tokensFor(id),
    ]);
    if (known === this.#refreshedFor && (cache.get(code).summary || whyMissing)) return;
    await client.refresh();
    this.#refreshedFor = known;
  }

  /** It is no part of the first load, since a game can begin without it. */
  async #loadEnding() {
    const { Ending } = await lazily(import("./ending.js"));
    this.#ending ??= new Ending(this.client);
    redraw();
  }

  /** @param {Table} table */
  #heard(table) {
    const { code } = this.client;
    if (table.code !== code) return navigate(`/t/${table.code}`, { replace: true });
    if (!this.#heardState) own.set(`dropped.${code}`, null);
    const state = `${table.status} ${table.circle}`;
    if (state !== this.#heardState) this.#refreshing?.now();
    this.#heardState = state;
    forgetTimeouts(table);
    const kept = cache.get(code);
    const names = table.seats.map(({ name }) => name);
    const over = isOver(table);
    if (over && !this.#ending) attempt(() => this.#loadEnding());
    if (
      kept.seen === undefined ||
      kept.gone ||
      kept.over !== over ||
      `${kept.names}` !== `${names}`
    ) {
      // Someone who has just arrived needs no result of a round that they never saw.
      const seen = kept.seen ?? table.last_round?.round ?? 0;
      cache.update(code, { kind: "table", names, over, seen, gone: false });
    }
    attempt(() => followClaim(claimable(this.client, table)));
  }
}

customElements.define("table-page", TablePage);
