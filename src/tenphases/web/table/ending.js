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
import { podium, racePanel } from "../parts/race.js";
import { pendingButtons } from "../people/claims.js";
import { soloTitle } from "../solo/progress.js";
import { deleteTableButton, lookBackButton } from "./menu.js";
import { linkBackButton, seatClaimButtons } from "./people.js";
import { endingNote } from "./roster.js";
import { roundResult } from "./round-result.js";

/** The winner's screen, and that of a game ended early. */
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
    const names = seats.map(({ name }) => name);
    const looks = seats.map(({ look }) => look);
    const isAmongPeople = client.seats.length > 0 && seats.filter(({ bot }) => !bot).length > 1;
    const found = () => client.call(null, "make_circle_of_table", {});
    if (!this.#hasBegun) this.#begin(table);
    const rounds = this.#overview?.rounds.map(({ after }) => after) ?? [];
    const ranking = solo?.game === "daily" ? [] : table.ranking; // one round is no race
    const leaders = table.winner === null && lastRound && !solo ? table.leaders : [];
    const tieBreak = lastRound?.tie_break;
    const notes = seats.map((_, place) => endingNote(table, place));
    const { starts = [], joined = [], until = [] } = this.#overview ?? {};
    const runners = starts.map((start, seat) => {
      const { name, look } = seats[seat];
      return { seat, name, look, start, joined: joined[seat], until: until[seat] };
    });
    const alone = solo ? this.#soloResult?.parts(table, solo) : undefined;
    const again = say(table.rematch ? "page.join_rematch" : "page.rematch");
    // The deal of the day is played once: its next try is only for practice.
    const mayResume = client.may("restore") && !table.rematch && solo?.game !== "daily";
    const resume = () => client.callAs("restore", "restore_table", {});
    return h(
      "main.page.ending",
      null,
      pageHead(solo ? soloTitle(solo) : say("page.game_over"), languageSwitch()),
      podium(
        { ...table, names, looks, notes, standings: seats, ranking, leaders, tieBreak },
        [
          solo
            ? alone?.actions
            : (client.seats.length > 0 || table.rematch) &&
              button("primary", again, () => this.#rematch(table)),
          lastRound && lookBackButton(table),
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
      h(
        "div.column",
        null,
        solo?.game !== "daily" && racePanel(runners, rounds, rules),
        lastRound &&
          h(
            "section.panel",
            null,
            h("h2", null, say(tieBreak ? "page.tie_break.round" : "page.last_round")),
            roundResult(table, lastRound),
          ),
        h("div.menu", null, linkBackButton(client, table), deleteTableButton(client, table)),
      ),
    );
  }

  /** @param {Table} table */
  #begin({ code, winner, seats, last_round, solo }) {
    this.#hasBegun = true;
    closeSheet();
    announce(winner === null ? say("page.ended") : say("page.wins", { name: seats[winner].name }));
    if (solo && this.client.seats.length)
      attempt(async () => {
        this.#soloResult = new (await lazily(import("../solo/result.js"))).SoloResult(solo);
      });
    if (!last_round) return;
    attempt(async () => {
      const record = await call("show_record", { code });
      this.#overview = await call("summarize_record", { file: new Blob([JSON.stringify(record)]) });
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
