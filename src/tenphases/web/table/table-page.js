/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { messagePage, waitingPage } from "../parts/controls.js";
import { redeemTicket } from "../parts/invitation.js";
import { Board } from "./board.js";
import { claimSheet, followClaim } from "./claims.js";
import { Ending } from "./ending.js";
import { Lobby } from "./lobby.js";
import { Sitting } from "./sitting.js";
import { summarySheet } from "./summary.js";

/** Everything at `/t/{code}`: the lobby, the game and its ending, as the table's status says. */
export class TablePage extends Screen {
  #isReady = false;

  /** @param {string} code */
  constructor(code) {
    super();
    this.sitting = new Sitting(code, (table) => this.#heard(table));
    this.lobby = new Lobby(this.sitting);
    this.board = new Board(this.sitting, this);
    this.ending = new Ending(this.sitting);
  }

  connectedCallback() {
    attempt(() =>
      redeemTicket(tables, this.sitting.code).finally(() => {
        this.#isReady = true;
      }),
    );
  }

  disconnectedCallback() {
    this.sitting.close();
    this.board.close();
  }

  draw() {
    if (this.#isReady) this.sitting.sync();
    const { table } = this.sitting;
    const isPlaying = table?.status === "playing" && !this.sitting.isMissing;
    this.toggleAttribute("data-playing", isPlaying);
    if (isPlaying) this.board.drawWith(table, () => super.draw());
    else super.draw();
  }

  view() {
    const { table, isMissing, isLinked } = this.sitting;
    if (isMissing) return messagePage(say("page.no_table"));
    if (!table) return waitingPage(isLinked);
    if (table.status === "playing") return this.board.view();
    return [
      !isLinked && h("p.link-down", { role: "alert" }, say("page.link_down")),
      table.status === "lobby" ? this.lobby.view(table) : this.ending.view(table),
    ];
  }

  pressingSheet() {
    const { table } = this.sitting;
    return table && (claimSheet(this.sitting, table) ?? summarySheet(table));
  }

  tabTitle() {
    const { table, seats } = this.sitting;
    return table && table.turn !== null && seats.includes(table.turn)
      ? say("page.your_turn")
      : null;
  }

  /** @param {Table} table */
  #heard(table) {
    const { code } = this.sitting;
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
