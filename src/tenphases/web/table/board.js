/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { h } from "../core/dom.js";
import { printScale } from "../core/print.js";
import { redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { announce, notice, shownNotice } from "../core/voice.js";
import { say } from "../core/words.js";
import { LONG_TIMER_SECONDS } from "../engine.js";
import { button } from "../parts/controls.js";
import { guideTo } from "../parts/guide.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { goalSheet, guidance, isGuided } from "../solo/guided.js";
import { arrangement } from "./arrangement.js";
import { insteadOfHand } from "./cover.js";
import { drawWithEffects, tellOfTurn } from "./effects.js";
import { Hand } from "./hand.js";
import { joinButton, joinRequestSheet } from "./joining.js";
import { steer } from "./keys.js";
import { LastTable } from "./last-table.js";
import { layoutFor } from "./layout.js";
import { lessonDue, prompt } from "./prompts.js";
import { placesShown } from "./roster.js";
import { nextRoundButton, resultSheet, resultTitle } from "./round-result.js";
import { standInButton } from "./seat-sheet.js";
import { ownClock } from "./timer.js";
import { topBar } from "./top-bar.js";
import { actions, handOf, piles } from "./tray.js";
import { Turn } from "./turn.js";

/** The view of a table while its game is being played. */
export class Board {
  /** @type {Table | null} */
  #table = null;
  /**
   * The table on the screen: `#table`, or the last round's final state while its result shows.
   * @type {Table | null}
   */
  #shown = null;
  /** @type {Map<number, Turn>} */
  #turns = new Map();
  /**
   * On a device that several players share, the seat whose hand is showing.
   * @type {number | null}
   */
  #uncovered = null;
  #tick = 0;
  #scrolledFor = "";
  #focusedFor = "";
  #guidance = "";
  /** @type {Set<string>} */
  #lessonsShown = new Set();
  #listening = new AbortController();

  /**
   * @param {TableClient} client
   * @param {HTMLElement} frame The element whose size the board takes.
   */
  constructor(client, frame) {
    this.client = client;
    this.frame = frame;
    this.lastTable = new LastTable({
      get: () => cache.get(client.code).seen,
      set: (seen) => cache.update(client.code, { seen }),
    });
    const until = { signal: this.#listening.signal };
    addEventListener("resize", redraw, until);
    // On the window, since the focus may be nowhere yet.
    addEventListener("keydown", (event) => steer(event, frame, this.#turn), until);
    frame.addEventListener("scroll", () => this.#markMore(), { ...until, capture: true });
    document.addEventListener("visibilitychange", this.#coverIfHidden, until);
    for (const name of ["pointerdown", "keydown", "pagehide"])
      addEventListener(name, this.#keepLessons, until);
  }

  close() {
    this.#keepLessons();
    this.#listening.abort();
    this.lastTable.close();
    clearTimeout(this.#tick);
  }

  /** The `Turn` of the seat whose hand is showing, or null if no hand is. */
  get #turn() {
    const { playableSeats, isShared } = this.client;
    const seat = isShared ? this.#uncovered : playableSeats[0];
    return (this.#shown === this.#table && seat !== null && this.#turns.get(seat)) || null;
  }

  /**
   * Store the newest table, call `draw`, and then animate and announce what has changed.
   * @param {Table} table
   * @param {Table} shown What to display: `table`, or the last round's final state.
   * @param {() => void} draw
   */
  drawWith(table, shown, draw) {
    const [old, oldShown] = [this.#table, this.#shown];
    const isNewTurn = old?.turn !== table.turn || old.round !== table.round;
    const hasLeft = this.#uncovered !== null && !this.client.seats.includes(this.#uncovered);
    if (hasLeft || (old && isNewTurn)) this.#cover();
    [this.#table, this.#shown] = [table, shown];
    this.#followSeats();
    guideTo(table.rules); // so that the rules can be read even once the link is down

    drawWithEffects(oldShown, shown, this.frame, () => {
      draw();
      this.#scrollToAction(shown);
      this.#markMore();
      this.#focusNewHand(shown);
    });
    tellOfTurn(old, table, this.client.playableSeats);
    const lesson = this.#mayTeach && lessonDue(this.#turn);
    if (isGuided(table)) this.#guide();
    else if (lesson && !this.#lessonsShown.has(lesson)) notice(say(`page.coach.${lesson}`));
    if (lesson) this.#lessonsShown.add(lesson);
    clearTimeout(this.#tick);
    if (table.time_left !== null) this.#tick = setTimeout(redraw, 500);
  }

  view() {
    const [table, shown] = /** @type {Table[]} */ ([this.#table, this.#shown]);
    const { client, frame } = this;
    const turn = this.#turn;
    const [width, height, seats] = [
      frame.clientWidth,
      frame.clientHeight,
      placesShown(shown).length,
    ];
    const layout = layoutFor(width, height, seats, printScale(), shown.rules);
    const isOver = shown !== table;
    const isAwaited = !this.lastTable.isPausing && client.playableSeats.includes(table.turn ?? -1);
    const next = table.time_left === null ? "page.awaited_next" : "page.next_is_running";
    /** @type {[string, string]} */
    const words = isOver
      ? [say("page.round_over", { number: shown.round }), isAwaited ? say(next) : ""]
      : prompt(table, turn, client.isShared);
    const bar = { words, isRoomy: layout.kind === "round" };
    const buttons =
      !isOver &&
      (this.#peekEnd(turn) ||
        this.#resume(table) ||
        this.#standIn(table) ||
        (!this.#isDealtIn(table) && joinButton(client, table)) ||
        (turn && actions(turn)));
    const cover = () =>
      isOver ? this.#afterRound(table) : insteadOfHand(client, table, this.#uncover);
    return arrangement(client, shown, turn, layout, {
      state: { "my-turn": turn?.isMine, awaited: isAwaited && !isOver, sending: turn?.isSending },
      top: topBar(client, shown, turn, bar),
      piles: piles(shown, turn),
      actions: h("div.actions", null, buttons),
      hand: turn?.table.hand.length ? handOf(turn) : h("div.cover", null, cover()),
    });
  }

  /** @param {Table} table */
  pressingSheet(table) {
    const { client, lastTable } = this;
    return (
      joinRequestSheet(client, table) ??
      resultSheet(table, lastTable, client.seats, ownClock(client, table)) ??
      goalSheet(table, client.seats[0])
    );
  }

  /**
   * Whether a beginner's tip (a lesson) may be shown now. A tip waits while a sheet covers the
   * board, and may replace another tip but no other notice.
   */
  get #mayTeach() {
    const lessons = [...this.#lessonsShown].map((lesson) => say(`page.coach.${lesson}`));
    return !document.querySelector("dialog[open]") && ["", ...lessons].includes(shownNotice());
  }

  /**
   * Store the tips shown so far as taught, so that they don't come again. It runs when the player
   * acts or leaves, because drawing must not write to storage.
   */
  #keepLessons = () => {
    for (const lesson of this.#lessonsShown) own.set(`taught.${lesson}`, true);
  };

  #guide() {
    const turn = this.#turn;
    turn?.keepHinted();
    const words = turn?.hint ? guidance(turn) : "";
    if (words && words !== this.#guidance) announce(words);
    this.#guidance = words;
  }

  /**
   * Scroll the list of rivals to a seat that the selected card can be played on, or else to the
   * seat on turn. It scrolls once for each change of turn or of selected card.
   * @param {Table} table
   */
  #scrollToAction({ turn, round }) {
    const now = `${round} ${turn} ${this.#turn?.card}`;
    if (now === this.#scrolledFor) return;
    this.#scrolledFor = now;
    const wanted = [".others .advised", ".others .seat:has(.lit)", ".others .on-turn"];
    const [seat] = wanted.flatMap((selector) => this.frame.querySelector(selector) ?? []);
    seat?.closest(".seat")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Move the keyboard focus to a newly shown hand, as soon as no sheet is open.
   * @param {Table} table
   */
  #focusNewHand({ round }) {
    const hand = this.frame.querySelector(".hand");
    const now = `${round} ${this.#turn?.table.seat}`;
    if (now === this.#focusedFor || document.querySelector("dialog[open]")) return;
    this.#focusedFor = now;
    if (hand instanceof HTMLElement) hand.focus({ preventScroll: true });
  }

  #markMore() {
    const list = this.frame.querySelector(".others");
    list?.toggleAttribute("data-more", list.scrollHeight - list.scrollTop - list.clientHeight > 8);
  }

  /** @param {Table} table */
  #afterRound(table) {
    const { lastTable } = this;
    const back = () => Object.assign(lastTable, { isResultAside: false });
    const buttons = [button("plain", say("page.results"), back), nextRoundButton(table, lastTable)];
    return [
      h("p.went-out-banner", null, resultTitle(table)),
      lastTable.isResultAside && h("div.one-line", null, buttons),
    ];
  }

  #followSeats() {
    for (const seat of this.client.seats) {
      const table = /** @type {Table} */ (this.client.tableOf(seat));
      const turn = this.#turns.get(seat) ?? new Turn(this.client, table, new Hand(seat));
      this.#turns.set(seat, turn);
      turn.follow(table);
    }
  }

  /** Hide the hand and close any sheet, before a shared device passes to the next player. */
  #cover() {
    if (this.#uncovered === null) return;
    this.#uncovered = null;
    closeSheet();
  }

  /** Cover the hand when the page is hidden, since someone else may pick up a locked phone. */
  #coverIfHidden = () => {
    if (document.hidden) this.#cover();
    redraw();
  };

  /** @param {Turn | null} turn */
  #peekEnd(turn) {
    if (!turn || !this.client.isShared || turn.isMine || turn.isArranging) return false;
    return button("primary", say("page.cover.hide"), () => this.#cover(), { key: "hide" });
  }

  /** @param {Table} table */
  #resume({ paused, turn }) {
    const { client } = this;
    if (!paused || !client.seats.length || client.seats.includes(turn ?? -1)) return false;
    const resume = () => client.call(null, "resume_timer", {});
    return button("primary", say("page.resume"), resume, { key: "resume" });
  }

  /**
   * Return a button that takes this device's seat back from a stand-in bot, or that lets a bot play
   * for the absent player on turn. Return false if neither applies.
   * @param {Table} table
   */
  #standIn(table) {
    const onTurn = table.turn ?? 0;
    const withBots = this.client.playableSeats.filter((seat) => table.seats[seat].stand_in);
    const stoodIn = withBots.includes(onTurn) ? onTurn : withBots.at(0);
    const { away, awaited } = table.seats[onTurn];
    // In a slow game being away is usual, and the timer sees to it once the person has come.
    const isMissed = away && (awaited || table.settings.timer < LONG_TIMER_SECONDS);
    const missed = isMissed ? onTurn : undefined;
    const place = this.#turn?.isMine && stoodIn !== onTurn ? undefined : (stoodIn ?? missed);
    return place !== undefined && standInButton(this.client, table, place);
  }

  /**
   * Return whether anyone on this device has a hand to play in this round.
   * @param {Table} table
   */
  #isDealtIn({ seats }) {
    return this.client.playableSeats.some((place) => seats[place]?.playing);
  }

  /** @param {number} seat */
  #uncover = (seat) => {
    cache.update(this.client.code, { covered: false });
    this.#uncovered = this.client.isShared ? seat : null;
  };
}
