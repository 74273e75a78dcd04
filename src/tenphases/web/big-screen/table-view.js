/** @import {RecordSummary, Table} from "../types.js" */
import { h } from "../core/dom.js";
import { printScale } from "../core/print.js";
import { redraw } from "../core/redraw.js";
import { say } from "../core/words.js";
import { BACK, cardFace } from "../parts/card.js";
import { Invitation } from "../parts/invitation.js";
import { podium } from "../parts/podium.js";
import { drawWithEffects } from "../table/effects.js";
import { endedTable, overviewOf } from "../table/ending.js";
import { LastTable } from "../table/last-table.js";
import { clamp, stackedRow } from "../table/layout.js";
import { prompt } from "../table/prompts.js";
import { tableRunners } from "../table/race.js";
import { placesShown } from "../table/roster.js";
import { raceAfter, resultTitle } from "../table/round-result.js";
import { seatRow } from "../table/seat-row.js";
import { pileNames } from "../table/tray.js";
import { screenHead } from "./head.js";
import { lobbyView } from "./lobby-view.js";

/**
 * The width and height that the seats leave for the rest of the screen, in pixels at the default
 * text size. They must match big-screen.css.
 */
const AROUND_SEATS = { wide: [128, 146], upright: [24, 208] };
const [GAP, PADDING] = [8, 8];

/** A table on the big screen: its lobby, its rounds and its podium. */
export class TableView {
  /** @type {Table | null} */
  #table = null;
  /**
   * The round on the screen: the one in play, or the last one's final state. Otherwise null.
   * @type {Table | null}
   */
  #shown = null;
  /**
   * The last round whose result was shown. It is not stored, or a player in another tab would miss
   * that result.
   * @type {number | undefined}
   */
  #seen;
  #lastTable = new LastTable({ get: () => this.#seen, set: (round) => this.#dismiss(round) });
  /** @type {Invitation | null} */
  #invitation = null;
  /** @type {{ply: number, summary: RecordSummary | null} | null} */
  #overview = null;

  /**
   * @param {string} code
   * @param {HTMLElement} frame
   */
  constructor(code, frame) {
    this.code = code;
    this.frame = frame;
  }

  close() {
    this.#lastTable.close();
  }

  /**
   * @param {Table} table
   * @param {() => void} draw
   */
  drawWith(table, draw) {
    this.#seen ??= table.last_round?.round ?? 0;
    const old = this.#shown;
    const shown =
      this.#lastTable.follow(table, true) ?? (table.status === "playing" ? table : null);
    [this.#table, this.#shown] = [table, shown];
    if (shown) drawWithEffects(old, shown, this.frame, draw);
    else draw();
  }

  view() {
    const table = /** @type {Table} */ (this.#table);
    if (this.#shown) return this.#play(table, this.#shown);
    if (table.status === "lobby") {
      this.#invitation ??= new Invitation(`/t/${table.code}`);
      return [lobbyView(table, this.#invitation), claimNote(table)];
    }
    const heading = h("h1.unseen", null, say("page.game_over"));
    return h(
      "main.screen-ending",
      null,
      heading,
      podium(endedTable(table, this.#summaryOf(table))),
    );
  }

  /** @param {number} round */
  #dismiss(round) {
    this.#seen = round;
  }

  /**
   * @param {Table} table
   * @param {Table} shown
   */
  #play(table, shown) {
    const result = this.#lastTable.isResultDue(table) && table.last_round;
    /** @type {[string, string]} */
    const words = shown === table ? prompt(table, null, false) : [resultTitle(table), ""];
    return [
      h(
        "main.screen-table",
        { "data-ply": table.ply },
        screenHead(words, table.code, tableRunners(result ? table : shown), table.rules),
        result
          ? h("section.panel.screen-result", null, raceAfter(table, result))
          : [piles(shown), seats(shown)],
      ),
      claimNote(table),
    ];
  }

  /**
   * Return the game's summary, with its awards, or null until it has loaded. The first call fetches
   * it.
   * @param {Table} table
   */
  #summaryOf({ code, ply, last_round }) {
    if (last_round && this.#overview?.ply !== ply) {
      const overview = { ply, summary: null };
      this.#overview = overview;
      overviewOf(code).then(
        (summary) => Object.assign(overview, { summary }) && redraw(),
        () => {}, // the podium stands without its awards
      );
    }
    return this.#overview?.summary ?? null;
  }
}

/** @param {Table} table */
function piles(table) {
  const names = pileNames(table);
  const named = (/** @type {"draw" | "discard"} */ pile) => ({
    role: "img",
    "aria-label": names[pile],
    "data-anchor": pile,
  });
  return h(
    "div.piles",
    null,
    h("div.pile.draw-pile", named("draw"), table.draw_pile > 0 && cardFace(BACK)),
    h("div.pile.discard-pile", named("discard"), table.discard && cardFace(table.discard)),
  );
}

/** @param {Table} table */
function seats(table) {
  const { clientWidth, clientHeight } = document.documentElement;
  const [places, scale] = [placesShown(table), printScale()];
  const isWide = clientWidth > clientHeight;
  const [beside, above] = AROUND_SEATS[isWide ? "wide" : "upright"];
  const columns = places.length > 3 && isWide ? 2 : 1;
  const lines = Math.ceil(places.length / columns);
  const width = (clientWidth - beside * scale) / columns - GAP * scale;
  const row = clamp(
    stackedRow(scale),
    (clientHeight - above * scale) / lines - GAP * scale,
    170 * scale,
  );
  const rows = places.map((place) =>
    seatRow(table, place, {
      turn: null,
      space: { width: width - PADDING * scale, row, scale, isLow: isWide && lines > 2 },
    }),
  );
  const style = { "--columns": columns, "--row": `${row}px`, "--seat-width": `${width}px` };
  return h("ol.screen-seats", { style }, rows);
}

/**
 * Return a note that someone is claiming a seat, if no player at the table can approve the claim
 * and so only this screen's device can.
 * @param {Table} table
 */
function claimNote({ claims, seats }) {
  const claim = claims.find(
    ({ approved_by, vouchers }) =>
      !approved_by && !vouchers.some(({ id }) => seats.some(({ person }) => person === id)),
  );
  return (
    claim &&
    h("p.callout.screen-note", { role: "status" }, say("page.screen.claim", { name: claim.name }))
  );
}
