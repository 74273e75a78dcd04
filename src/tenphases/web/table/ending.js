/** @import {RecordSummary, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { circleButton } from "../circle/from-game.js";
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { button, languageSwitch, pageHead } from "../parts/controls.js";
import { endingTitle, podium } from "../parts/podium.js";
import { racePanel } from "../parts/race.js";
import { pendingButtons } from "../people/claims.js";
import { soloTitle } from "../solo/starting.js";
import { deleteTableButton, lookBackButton } from "./buttons.js";
import { ledger } from "./ledger.js";
import { linkBackButton, seatClaimButtons } from "./people.js";
import { endingNote } from "./roster.js";

/**
 * Convert a table whose game is over into the data that `podium` takes.
 * @param {Table} table
 * @param {RecordSummary | null} overview The game's summary, with its awards, or null until it has
 *   loaded.
 * @returns {import("../parts/podium.js").EndedGame}
 */
export function endedTable(table, overview) {
  const { seats, solo, last_round: lastRound } = table;
  const players = seats.map((seat, place) => ({
    ...seat,
    note: endingNote(table, place),
    award: overview?.awards[place],
  }));
  const leaders = lastRound && !solo ? table.leaders : [];
  return { ...table, players, leaders, tieBreak: lastRound?.tie_break };
}

/** @param {string} code */
export async function overviewOf(code) {
  const record = await call("show_record", { code });
  return call("summarize_record", { file: new Blob([JSON.stringify(record)]) });
}

/** The screen for a game that is over, whether it was won or ended early. */
export class Ending {
  /** @type {RecordSummary | null} */
  #overview = null;
  #hasBegun = false;
  /** @type {import("../solo/result.js").SoloResult | null} */
  #soloResult = null;

  /**
   * @param {TableClient} client
   * @param {import("./watch.js").TableWatch} watch
   */
  constructor(client, watch) {
    this.client = client;
    this.watch = watch;
  }

  /** Forget this ending, since the game has been restored and goes on. */
  reset() {
    [this.#hasBegun, this.#overview] = [false, null];
  }

  /** @param {Table} table */
  view(table) {
    const { client } = this;
    const { waiting } = this.watch;
    const { seats, rules, solo, last_round: lastRound } = table;
    const isAmongPeople = client.seats.length > 0 && seats.filter(({ bot }) => !bot).length > 1;
    const found = () => client.call(null, "make_circle_of_table", {});
    if (!this.#hasBegun) this.#begin(table);
    const rounds = this.#overview?.rounds.map(({ after }) => after) ?? [];
    const isGuided = solo?.game === "guided";
    const isShort = isGuided || solo?.game === "daily"; // a round or two is no race
    const game = { ...endedTable(table, this.#overview), own: client.seats };
    const { starts = [], joined = [], until = [] } = this.#overview ?? {};
    const runners = starts.map((start, seat) => {
      const { name, look, bot } = seats[seat];
      return { seat, name, look, bot, start, joined: joined[seat], until: until[seat] };
    });
    const alone = this.#soloResult?.parts(table);
    const again = say(table.rematch ? "page.join_rematch" : "page.rematch");
    // The deal of the day is played once: its next try is only for practice.
    const mayResume = client.may("restore") && !table.rematch && solo?.game !== "daily";
    const resume = () => client.callAs("restore", "restore_table", {});
    return h(
      "main.page.ending",
      null,
      pageHead(solo ? soloTitle(solo) : say("page.game_over"), languageSwitch()),
      podium(
        isShort ? { ...game, ranking: [] } : game,
        [
          solo
            ? alone?.actions
            : (client.seats.length > 0 || table.rematch) &&
              button("primary", again, () => this.#rematch(table)),
          lastRound && !isGuided && lookBackButton(table),
          mayResume && button("plain", say("page.resume_game"), resume, { key: "resume" }),
          circleButton(table, isAmongPeople ? found : null),
          client.seats.length
            ? pendingButtons(client.access.circle)
            : seatClaimButtons(client, table),
          // Last, so that its coming moves no button.
          waiting && h("p.callout.whole-row", { key: "rematch" }, say(waiting.words)),
        ],
        alone?.words,
      ),
      isGuided
        ? alone?.next
        : h(
            "div.column",
            null,
            alone?.next,
            !isShort && racePanel(runners, rounds, rules),
            lastRound &&
              h(
                "section.panel",
                null,
                h("h2", null, say(game.tieBreak ? "page.tie_break.round" : "page.last_round")),
                lastRound.stalled && h("p.callout", null, say("rules.stalled")),
                ledger(table, lastRound),
              ),
            h("div.menu", null, linkBackButton(client, table), deleteTableButton(client, table)),
          ),
    );
  }

  /** @param {Table} table */
  #begin({ code, winner, seats, last_round }) {
    this.#hasBegun = true;
    closeSheet();
    announce(endingTitle({ players: seats, winner, own: this.client.seats }));
    if (this.client.seats.length && seats.filter(({ bot }) => !bot).length === 1)
      attempt(async () => {
        this.#soloResult = new (await lazily(import("../solo/result.js"))).SoloResult();
      });
    if (last_round)
      attempt(async () => {
        this.#overview = await overviewOf(code);
      });
  }

  /** @param {Table} table */
  async #rematch(table) {
    if (this.watch.waiting) return navigate(`/t/${this.watch.waiting.code}`);
    // A player asks even when one is named, since that table may have been deleted.
    const { client } = this;
    const code = client.seats.length
      ? (await client.call(null, "rematch", {})).code
      : table.rematch;
    if (code) navigate(`/t/${code}`);
  }
}
