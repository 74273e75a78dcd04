/** @import {Luck, RecordSummary, SeatReview} from "../types.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { attempt, inBackground } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import {
  button,
  downloadButton,
  fileButton,
  myName,
  pageHead,
  segments,
} from "../parts/controls.js";
import { raceChart } from "../parts/race.js";
import { findGame } from "../people/refresh.js";
import { TableWatch } from "../table/watch.js";
import { luckView } from "./luck.js";
import { Replayer } from "./replayer.js";
import { tryAgain } from "./retry.js";
import { reviewView } from "./review.js";
import { seatReview } from "./seat-review.js";
import { headline, seatStory, seatsDealtIn } from "./story.js";

const TABS = ["replay", "review", "luck", "race"];

/**
 * The game record that the look-back page has open. The record is sent to the backend with each
 * request, whether it came from a table or from a file.
 * @typedef {object} Study
 * @property {Blob} file
 * @property {RecordSummary} overview
 * @property {Replayer} replayer
 * @property {number} seat The seat whose play is reviewed, and whose moves are marked on the
 *   replay's slider.
 * @property {(SeatReview | undefined)[]} reviews The reviews that have loaded, by seat.
 * @property {Luck[]} [luck]
 */

export class LookBack extends Screen {
  tab = "replay";
  isLoading = false;
  objection = "";
  /** @type {Study | null} */
  study = null;
  /**
   * Each seat's look (colour and emblem) at the table that the record came from.
   * @type {number[] | undefined}
   */
  looks;

  /** This device's seats at the table that the record came from. @type {number[]} */
  seats = [];

  /**
   * @param {string | null} code The code of the table whose record to open, if any.
   * @param {string | null} tab The tab to show first.
   */
  constructor(code, tab) {
    super();
    this.firstTab = TABS.find((each) => each === tab) ?? "replay";
    this.code = code;
    this.watch = code ? new TableWatch(code) : null;
  }

  connectedCallback() {
    const { code } = this;
    if (!code) return;
    this.watch?.start();
    const fetchRecord = async () => {
      const [record, found] = await Promise.all([
        call("show_record", { code }),
        findGame("table", code),
      ]);
      this.looks = found?.game.players.map(({ look }) => look);
      this.seats = found?.places.flatMap(({ seat }) => seat ?? []) ?? [];
      return new Blob([JSON.stringify(record)], { type: "application/json" });
    };
    attempt(() => this.#open(fetchRecord()));
  }

  disconnectedCallback() {
    this.study?.replayer.pause();
    this.watch?.stop();
  }

  tabTitle() {
    return this.watch?.waiting?.code === this.code ? say("page.your_turn") : null;
  }

  view() {
    const { study, code } = this;
    /** @type {[string, string][]} */
    const tabs = TABS.map((tab) => [tab, say(`page.tab.${tab}`)]);
    const back = code ? { label: say("page.back_to_table"), path: `/t/${code}` } : undefined;
    return h(
      "main.page.look-back",
      null,
      pageHead(say("page.look_back"), null, back),
      study &&
        h(
          "section.panel",
          { key: "study" },
          study.overview.rounds.length
            ? [
                study.overview.winner !== null && h("h2.headline", null, headline(study.overview)),
                segments(say("page.look_back.show"), tabs, this.tab, (tab) =>
                  this.#show(study, tab),
                ),
                this.#content(study),
              ]
            : h("p", null, say("page.no_rounds")),
        ),
      h(
        "section.panel",
        { key: "files" },
        this.isLoading && h("p", null, say("page.loading")),
        this.objection && h("p.callout", { role: "alert" }, this.objection),
        h("p.aside", null, say("page.record.about")),
        h(
          "div.button-row",
          null,
          study &&
            !(study.file instanceof File) &&
            downloadButton(say("page.save_record"), "save_record", { code }),
          fileButton(say("page.open_record"), (file) => this.#open(file)),
        ),
      ),
      this.#waitingNote(),
    );
  }

  #waitingNote() {
    if (!this.watch?.waiting) return null;
    const { code, words } = this.watch.waiting;
    const label = say(code === this.code ? "page.back_to_table" : "page.join_rematch");
    return h(
      "div.dock.waiting-note",
      { key: "waiting" },
      h("p", null, say(words)),
      button("primary", label, () => navigate(`/t/${code}`)),
    );
  }

  /** @param {Study} study */
  #content(study) {
    const { overview, replayer, file, seat, reviews, luck } = study;
    const looks = file instanceof File ? null : this.looks; // a record has none
    if (this.tab === "replay") return replayer.view(reviews[seat]?.remarks ?? [], seat);
    if (this.tab === "race") return raceView(overview, looks);
    if (this.tab === "luck")
      return luck ? luckView(overview, luck) : h("p", null, say("page.loading"));
    return reviewView(overview, seat, reviews[seat], {
      choose: (chosen) => this.#show(Object.assign(study, { seat: chosen }), "review"),
      show: (remark) => {
        this.tab = "replay";
        scrollTo(0, 0);
        return replayer.study(remark);
      },
      retry: (mistake) => tryAgain(file, overview, mistake),
    });
  }

  /**
   * @param {Study} study
   * @param {string} tab
   */
  async #show(study, tab) {
    this.tab = tab;
    study.replayer.pause();
    try {
      if (tab === "review") await this.#review(study);
      if (tab === "luck") study.luck ??= (await call("measure_luck", { file: study.file })).players;
    } catch (error) {
      this.tab = "replay";
      throw error;
    }
  }

  /** @param {Study} study */
  async #review({ file, seat, reviews }) {
    reviews[seat] ??= await seatReview(file, seat);
  }

  /**
   * Return the seat to review first, which is the best guess at the viewer's: one of this device's,
   * or else one with the user's name, or else the first that is not a bot.
   * @param {Blob} file
   * @param {RecordSummary} overview
   */
  #firstSeat(file, overview) {
    const seats = seatsDealtIn(overview);
    const people = seats.filter((seat) => !overview.bots[seat]);
    const own = file instanceof File ? [] : seats.filter((seat) => this.seats.includes(seat));
    const named = (/** @type {number} */ seat) => overview.players[seat] === myName();
    return own.find(named) ?? own[0] ?? people.find(named) ?? people[0] ?? seats[0];
  }

  /** @param {Blob | Promise<Blob>} source */
  async #open(source) {
    Object.assign(this, { isLoading: true, objection: "" });
    try {
      const file = await source;
      if (await isBackup(file))
        throw new Error(say("page.record.is_backup", { restore: say("page.backup.title") }));
      const overview = await call("summarize_record", { file });
      const replayer = new Replayer(file, overview);
      const latest = overview.rounds.length;
      if (latest) await replayer.goTo(overview.winner === null ? latest : 1, 0);
      this.study?.replayer.pause();
      const study = {
        file,
        overview,
        replayer,
        seat: this.#firstSeat(file, overview),
        reviews: [],
      };
      Object.assign(this, { study, tab: "replay" });
      if (!latest) return;
      if (this.firstTab === "replay") inBackground(this.#review(study));
      else attempt(() => this.#show(study, this.firstTab));
    } catch (error) {
      this.objection = /** @type {Error} */ (error).message;
    } finally {
      this.isLoading = false;
    }
  }
}

/**
 * Return the race tab: the chart, and notes on players who had an unusual start or missed rounds.
 * @param {RecordSummary} overview
 * @param {number[] | null} [looks] Each seat's colour and emblem, if known.
 */
function raceView(overview, looks) {
  const { players, rounds, rules, starts, joined, until } = overview;
  const runners = seatsDealtIn(overview).map((seat) => ({
    seat,
    name: players[seat],
    look: looks?.[seat] ?? seat,
    bot: overview.bots[seat],
    start: starts[seat],
    joined: joined[seat],
    until: until[seat] ?? undefined,
  }));
  const stories = runners.flatMap(({ seat, name }) => {
    const story = seatStory(overview, seat);
    return story ? h("li", null, say("page.story.seat", { name, story })) : [];
  });
  return [
    raceChart(
      runners,
      rounds.map(({ after }) => after),
      rules,
    ),
    stories.length > 0 && h("ul.story.aside", null, stories),
  ];
}

/**
 * Return whether a file is the pocket edition's backup of all games, which people easily mistake
 * for one game's record.
 * @param {Blob} file
 */
async function isBackup(file) {
  return /"format":\s*"tenphases-games"/.test(await file.slice(0, 100).text());
}

customElements.define("look-back", LookBack);
