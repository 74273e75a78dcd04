/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { missingPage, waitingPage } from "../parts/controls.js";
import { Board } from "./board.js";
import { claimSheet, followClaim } from "./claims.js";
import { TableClient } from "./client.js";
import { Ending } from "./ending.js";
import { handoverSheet } from "./handovers.js";
import { Lobby } from "./lobby.js";
import { summarySheet } from "./summary.js";

/** Everything at `/t/{code}`: the lobby, the game and its ending, as the table's status says. */
export class TablePage extends Screen {
  /** @param {string} code */
  constructor(code) {
    super();
    this.client = new TableClient(code, (table) => this.#heard(table));
    this.lobby = new Lobby(this.client);
    this.board = new Board(this.client, this);
    this.ending = new Ending(this.client);
  }

  disconnectedCallback() {
    this.client.close();
    this.board.close();
  }

  draw() {
    this.client.sync();
    const { table } = this.client;
    const isPlaying = table?.status === "playing" && !this.client.isMissing;
    this.toggleAttribute("data-playing", isPlaying);
    if (isPlaying) this.board.drawWith(table, () => super.draw());
    else super.draw();
  }

  view() {
    const { table, isMissing, isLinked } = this.client;
    if (isMissing) return missingPage(say("page.no_table"));
    if (!table) return waitingPage(isLinked);
    if (table.status === "playing") return this.board.view();
    return [
      !isLinked && h("p.link-down", { role: "alert" }, say("page.link_down")),
      table.status === "lobby" ? this.lobby.view(table) : this.ending.view(table),
    ];
  }

  pressingSheet() {
    const { client } = this;
    const { table } = client;
    return (
      table && (claimSheet(client, table) ?? handoverSheet(client, table) ?? summarySheet(table))
    );
  }

  tabTitle() {
    const { table, seats } = this.client;
    return table && table.turn !== null && seats.includes(table.turn)
      ? say("page.your_turn")
      : null;
  }

  /** @param {Table} table */
  #heard(table) {
    const { code } = this.client;
    if (table.code !== code) return navigate(`/t/${table.code}`, { replace: true });
    const kept = tables.get(code);
    const names = table.seats.map(({ name }) => name);
    const over = table.status === "finished" || table.status === "abandoned";
    if (kept.seen === undefined || kept.over !== over || `${kept.names}` !== `${names}`) {
      // Someone who has just arrived needs no summary of a round that they never saw.
      const seen = kept.seen ?? table.last_round?.round ?? 0;
      tables.update(code, { names, over, seen, touched: Date.now() });
    }
    attempt(() => followClaim(table));
  }
}

customElements.define("table-page", TablePage);
