/** @import {Table} from "../types.js" */

import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { attempt, redraw } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { linkDownNote, waitingPage } from "../parts/controls.js";
import { missingGamePage } from "../parts/deletion.js";
import { questionSheet } from "../people/questions.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { isOver } from "../phone/rooms.js";
import { TableClient } from "./client.js";
import { Lobby } from "./lobby.js";
import { forgetTimeouts, timeoutSheet } from "./timer.js";
import { TableWatch } from "./watch.js";

/** Everything at `/t/{code}`: the lobby, the game and its ending, as the table's status says. */
export class TablePage extends Screen {
  /** @type {import("./ending.js").Ending | null} */
  #ending = null;
  /** @type {import("./board.js").Board | null} */
  #board = null;
  #hasHeard = false;

  /** @param {string} code */
  constructor(code) {
    super();
    this.client = new TableClient(code, (table) => this.#heard(table));
    this.lobby = new Lobby(this.client);
    this.watch = new TableWatch(code);
  }

  connectedCallback() {
    this.client.access.start();
    this.#loadStages().catch(() => {}); // it is tried again when one is needed
  }

  disconnectedCallback() {
    this.client.close();
    this.#board?.close();
    this.watch.stop();
  }

  draw() {
    this.client.sync();
    const { table } = this.client;
    const playing = table?.status === "playing" ? table : null;
    const board = this.client.whyMissing ? null : this.#board;
    const isWatching = !this.client.seats.length;
    const shown = table && board && (board.lastTable.follow(table, isWatching) ?? playing);
    this.toggleAttribute("data-playing", Boolean(shown));
    if (shown) board.drawWith(table, shown, () => super.draw());
    else super.draw();
  }

  staysAwake() {
    return this.hasAttribute("data-playing");
  }

  view() {
    const { table, whyMissing, isLinked } = this.client;
    if (whyMissing) return missingGamePage("table", this.client.code, whyMissing);
    // Or someone who has a seat would be offered a second one.
    if (!table || (!this.client.access.isKnown && !this.client.seats.length))
      return waitingPage(isLinked);
    if (this.hasAttribute("data-playing")) return this.#board?.view();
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
    return (
      questionSheet([client.access.circle]) ??
      timeoutSheet(client, table) ??
      this.#board?.pressingSheet(table) ??
      null
    );
  }

  tabTitle() {
    const { table, playableSeats: seats } = this.client;
    return table && table.turn !== null && seats.includes(table.turn)
      ? say("page.your_turn")
      : null;
  }

  /** Load the modules for the board and the ending. They load late so that a lobby shows sooner. */
  async #loadStages() {
    const [{ Board }, { Ending }] = await lazily(
      Promise.all([import("./board.js"), import("./ending.js")]),
    );
    if (!this.isConnected) return;
    this.#board ??= new Board(this.client, this);
    this.#ending ??= new Ending(this.client, this.watch);
    redraw();
  }

  /** @param {Table} table */
  #heard(table) {
    const { code } = this.client;
    if (table.code !== code) return navigate(`/t/${table.code}`, { replace: true });
    if (!this.#hasHeard) own.set(`dropped.${code}`, null);
    this.#hasHeard = true;
    this.client.access.follow(table, [
      table.status,
      table.rematch,
      table.seats.flatMap(({ person, companion }) => (person === null ? [] : [person, companion])),
      table.claims,
    ]);
    forgetTimeouts(table);
    this.watch.follow(table, !this.client.seats.length);
    const kept = cache.get(code);
    const names = table.seats.map(({ name }) => name);
    const over = isOver(table);
    if (!over) this.#ending?.reset();
    if (table.status !== "lobby" && !this.#board) attempt(() => this.#loadStages());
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
  }
}

customElements.define("table-page", TablePage);
