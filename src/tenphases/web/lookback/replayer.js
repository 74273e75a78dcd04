/** @import {BriefRemark, Frame, RecordSummary, Remark, Replay} from "../types.js" */

import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/redraw.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { REPLAY_FRAMES } from "../engine.js";
import { cardRow, meldRow } from "../parts/card.js";
import { nameTag, select } from "../parts/controls.js";
import { eventSentence } from "../parts/events.js";
import { iconButton } from "../parts/icons.js";
import { goalName } from "../parts/phase.js";
import { verdict } from "./review.js";
import { headline, roundStory } from "./story.js";

const STEP_EVERY_MS = 900;
const SIGNS = { mistake: "??", doubt: "?", fine: "!" };

/** Replays a game's finished rounds, one at a time and move by move, with every hand face up. */
export class Replayer {
  round = 1;
  step = 0;
  /**
   * The chunks of frames requested so far, by round and first step.
   * @type {Map<string, Promise<Replay>>}
   */
  #parts = new Map();
  /** @type {Replay | undefined} */
  #shown;
  /** @type {object | undefined} */
  #latestWish;
  #playing = 0;
  /** @type {Remark | null} */
  #remark = null;

  /**
   * @param {Blob} file
   * @param {RecordSummary} overview
   */
  constructor(file, overview) {
    this.file = file;
    this.overview = overview;
  }

  get #replay() {
    return /** @type {Replay} */ (this.#shown);
  }

  /**
   * @param {number} round
   * @param {number} step
   */
  goTo(round, step) {
    this.pause();
    return this.#show(round, step);
  }

  /**
   * @param {number} round
   * @param {number} wanted
   */
  async #show(round, wanted) {
    const last = round === this.round && this.#shown ? this.#shown.frame_count - 1 : wanted;
    const step = Math.max(0, Math.min(wanted, last));
    const start = step - (step % REPLAY_FRAMES);
    const key = `${round} ${start}`;
    const wish = {};
    this.#latestWish = wish;
    const part = this.#parts.get(key) ?? call("replay", { round, start, file: this.file });
    this.#parts.set(key, part);
    part.catch(() => this.#parts.delete(key));
    const replay = await part;
    if (wish !== this.#latestWish) return;
    this.#shown = replay;
    Object.assign(this, { round, step });
  }

  get #frame() {
    return this.#replay.frames[this.step % REPLAY_FRAMES];
  }

  /**
   * Go to the position just before a remark's move, and show the remark beside it.
   * @param {Remark} remark
   */
  study(remark) {
    this.#remark = remark;
    return this.goTo(remark.round, remark.move - 1);
  }

  pause() {
    clearInterval(this.#playing);
    this.#playing = 0;
  }

  /**
   * @param {BriefRemark[]} remarks The review's remarks, to mark on the slider.
   * @param {number} seat The seat whose moves the remarks are about.
   */
  view(remarks, seat) {
    const { round, step, overview } = this;
    const frame = this.#frame;
    const last = this.#replay.frame_count - 1;
    const marked = remarks.filter((each) => each.round === round);
    const near = marked.filter(({ move }) => move === step || move === step + 1).at(-1);
    const isStudied = this.#remark?.round === round && this.#remark.move === near?.move;
    const remark = isStudied ? this.#remark : near;
    const marks = marked.map(({ move, kind }) =>
      h(`i.${kind}`, { "data-text": SIGNS[kind], style: { "--at": (move - 1) / last } }),
    );
    const isAhead = (/** @type {BriefRemark} */ each) =>
      (each.round - round || each.move - 1 - step) > 0;
    const toNextMark = async () => {
      const next = remarks.find(isAhead) ?? remarks[0];
      await this.goTo(next.round, next.move - 1);
      announce(next.text);
    };
    /** @type {[string, string][]} */
    const rounds = overview.rounds.map((each) => [
      `${each.round}`,
      say("page.round_n", { number: each.round }),
    ]);
    const stepBy = (/** @type {number} */ by) => async () => {
      await this.goTo(round, step + by);
      announce(this.#caption(this.#frame));
    };
    const story = roundStory(overview, round).map((line) => h("li", null, line));
    const position = say("page.replay.position", { step, last });
    return h(
      "div.replay",
      null,
      h(
        "div.replay-controls",
        null,
        select(say("page.replay.round"), rounds, `${round}`, (chosen) =>
          this.goTo(Number(chosen), 0),
        ),
        iconButton("back", say("page.replay.back"), stepBy(-1)),
        iconButton(
          this.#playing ? "pause" : "play",
          say(this.#playing ? "page.replay.pause" : "page.replay.play"),
          () => this.#toggle(),
          { key: "run" },
        ),
        iconButton("next", say("page.replay.forward"), stepBy(1)),
        iconButton(
          "flag",
          say("page.replay.next_mark", { name: overview.players[seat] }),
          toNextMark,
          {
            disabled: !remarks.length,
          },
        ),
        h("div.slider-marks", { "aria-hidden": true }, marks),
        h("input.slider", {
          type: "range",
          min: 0,
          max: last,
          value: step,
          "aria-label": say("page.tab.replay"),
          "aria-valuetext": `${position}. ${this.#caption(frame)}`,
          oninput: (/** @type {any} */ event) => this.goTo(round, Number(event.target.value)),
        }),
      ),
      story.length > 0 && h("ul.story.aside", null, story),
      h(
        "div.replay-caption",
        null,
        h("p", null, h("small", null, position), this.#caption(frame)),
        h(
          "div.replay-pile",
          null,
          h("small", null, say("page.discard_pile")),
          frame.discard && cardRow([frame.discard]),
        ),
      ),
      remark && verdict(remark),
      h(
        "ol.replay-seats",
        null,
        overview.players.map((_, n, all) => this.#seat(frame, (seat + n) % all.length)),
      ),
    );
  }

  /**
   * @param {Frame} frame
   * @param {number} seat
   */
  #seat({ hands, melds, events, goals }, seat) {
    const { players, rules } = this.overview;
    const number = goals[seat];
    const laid = melds.filter(({ owner }) => owner === seat).map(meldRow);
    if (!hands[seat].length && !laid.length) return null;
    const goal = goalName(number, rules);
    return h(
      "li",
      { key: seat, class: { moved: events[0]?.seat === seat } },
      h("p", null, nameTag(players[seat]), h("small", null, goal)),
      h("div.replay-hand", null, hands[seat].length > 0 && cardRow(hands[seat])),
      h("div.groups", null, laid),
    );
  }

  /** @param {Frame} frame */
  #caption({ events, melds }) {
    const told = events.map((event) => eventSentence(event, this.overview.players, melds));
    const isLast = this.step === this.#replay.frame_count - 1;
    return [...told, ...(isLast ? this.#ending() : [])].join(" ");
  }

  #ending() {
    const { players, rounds, winner } = this.overview;
    const { round: number, out } = rounds[this.round - 1];
    const ended = say(out === null ? "page.replay.over" : "page.replay.out", {
      number,
      name: players[out ?? 0],
    });
    if (winner === null || this.round < rounds.length) return [ended];
    return [ended, headline(this.overview)];
  }

  #toggle() {
    if (this.#playing) return this.pause();
    const last = this.#replay.frame_count - 1;
    this.#playing = setInterval(() => {
      if (this.step + 1 >= last) this.pause();
      attempt(() => this.#show(this.round, this.step + 1));
    }, STEP_EVERY_MS);
    if (this.step === last) return this.#show(this.round, 0);
  }
}
