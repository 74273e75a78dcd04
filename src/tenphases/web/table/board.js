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

/** The table in play. */
export class Board {
  /** @type {Table | null} */
  #table = null;
  /** @type {Table | null} What is on the screen: that table, or the one that the last round left. */
  #shown = null;
  /** @type {Map<number, Turn>} */
  #turns = new Map();
  /** @type {number | null} On a shared device, whose hand is uncovered. */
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

  /** The turn of the seat whose hand is showing. */
  get #turn() {
    const { playableSeats, isShared } = this.client;
    const seat = isShared ? this.#uncovered : playableSeats[0];
    return (this.#shown === this.#table && seat !== null && this.#turns.get(seat)) || null;
  }

  /**
   * Take in the newest table, draw, and then show and tell what changed.
   * @param {Table} table
   * @param {Table} shown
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

  /** A lesson waits while a sheet hides what it is about, and replaces no notice but a lesson. */
  get #mayTeach() {
    const lessons = [...this.#lessonsShown].map((lesson) => say(`page.coach.${lesson}`));
    return !document.querySelector("dialog[open]") && ["", ...lessons].includes(shownNotice());
  }

  /** A lesson counts as taught once the player acts or leaves, since drawing stores nothing. */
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
   * Where the rivals scroll, a target or else the one on turn comes into view, once.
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
   * Each hand starts with the focus, once no sheet has it.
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

  /** The device is about to change hands: nothing private may stay on it. */
  #cover() {
    if (this.#uncovered === null) return;
    this.#uncovered = null;
    closeSheet();
  }

  /** Whoever picks up a locked phone may be someone else. */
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
   * The one thing to do when a bot has a seat of this device, or the game waits for someone away.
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

  /** @param {Table} table Whether anyone on this device has a hand to play. */
  #isDealtIn({ seats }) {
    return this.client.playableSeats.some((place) => seats[place]?.playing);
  }

  /** @param {number} seat */
  #uncover = (seat) => {
    cache.update(this.client.code, { covered: false });
    this.#uncovered = this.client.isShared ? seat : null;
  };
}
