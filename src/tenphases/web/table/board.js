/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { chime } from "../core/chime.js";
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { redraw } from "../core/redraw.js";
import { closeSheet } from "../core/sheet.js";
import { announce, notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { LONG_TIMER_SECONDS } from "../engine.js";
import { claimButtons } from "../parts/claims.js";
import { button } from "../parts/controls.js";
import { eventSentence } from "../parts/events.js";
import { guideTo } from "../parts/guide.js";
import { iconButton } from "../parts/icons.js";
import { showRules } from "../parts/rules-sheet.js";
import { claimable } from "./claimable.js";
import { fly, measurePlaces } from "./flight.js";
import { Hand } from "./hand.js";
import { steer } from "./keys.js";
import { layoutFor, ROW_FOR_CARDS } from "./layout.js";
import { showLog, showMenu } from "./menu.js";
import { lessonDue, prompt } from "./prompts.js";
import { announceReactions } from "./reactions.js";
import { seatRow } from "./seat-row.js";
import { showSeat, standInButton } from "./seat-sheet.js";
import { clock } from "./timer.js";
import { actions, handOf, piles } from "./tray.js";
import { Turn } from "./turn.js";
import { undoButton } from "./undo.js";

/** The table in play. */
export class Board {
  /** @type {Table | null} What is on the screen. */
  #table = null;
  /** @type {Map<number, Turn>} */
  #turns = new Map();
  /** @type {number | null} On a shared device, whose hand is uncovered. */
  #uncovered = null;
  #deadline = 0;
  #tick = 0;

  /**
   * @param {TableClient} client
   * @param {HTMLElement} frame The element whose size the board takes.
   */
  constructor(client, frame) {
    this.client = client;
    this.frame = frame;
    addEventListener("resize", redraw);
    document.addEventListener("visibilitychange", this.#coverIfHidden);
  }

  close() {
    removeEventListener("resize", redraw);
    document.removeEventListener("visibilitychange", this.#coverIfHidden);
    clearTimeout(this.#tick);
  }

  /** The turn of the seat whose hand is showing. */
  get #turn() {
    const { seats, isShared } = this.client;
    const seat = isShared ? this.#uncovered : seats[0];
    return (seat !== null && this.#turns.get(seat)) || null;
  }

  /**
   * Take in the newest table, draw, and then show and tell what changed.
   * @param {Table} table
   * @param {() => void} draw
   */
  drawWith(table, draw) {
    const old = this.#table;
    const unseen = old?.round === table.round ? table.event_count - old.event_count : 0;
    const events = unseen > 0 ? table.events.slice(-unseen) : [];
    const before = events.length ? measurePlaces(this.frame) : null;
    const isNewTurn = old?.turn !== table.turn || old.round !== table.round;
    const hasLeft = this.#uncovered !== null && !this.client.seats.includes(this.#uncovered);
    if (hasLeft || (old && isNewTurn)) this.#cover();
    if (old !== table) this.#deadline = Date.now() + 1000 * (table.time_left ?? 0);
    this.#table = table;
    this.#followSeats();
    guideTo(table.rules); // so that the rules can be read even once the link is down

    draw();

    if (before) fly(events, before, measurePlaces(this.frame));
    const names = table.seats.map(({ name }) => name);
    for (const event of events) announce(eventSentence(event, names));
    if (old) announceReactions(old, table);
    if (old && unseen < 0 && table.ply > old.ply && table.turn !== null)
      notice(say("event.undo", { name: names[table.turn] }));
    const hasChosen = events.at(-1)?.kind === "choose";
    const startsTurn = table.stage !== "play" && (isNewTurn || (events.length > 0 && !hasChosen));
    if (startsTurn && table.turn !== null && this.client.seats.includes(table.turn)) {
      announce(say("page.your_turn"));
      chime();
    }
    // A sheet would hide what the lesson is about.
    const lesson = !document.querySelector("dialog[open]") && lessonDue(this.#turn);
    if (lesson) notice(lesson);
    clearTimeout(this.#tick);
    if (table.time_left !== null) this.#tick = setTimeout(redraw, 500);
  }

  view() {
    const table = /** @type {Table} */ (this.#table);
    const { client, frame } = this;
    const turn = this.#turn;
    const layout = layoutFor(frame.clientWidth, frame.clientHeight, table.seats.length);
    const asChips = layout.row < ROW_FOR_CARDS;
    // The others come in the order in which they play after the seat at the bottom.
    const bottom = (client.isShared ? null : table.seat) ?? table.seats.length - 1;
    const rows = table.seats.map((_, step) => {
      const place = (bottom + 1 + step) % table.seats.length;
      return seatRow(table, place, { turn, asChips, onwho: () => showSeat(client, place) });
    });
    const style = {
      "--columns": layout.columns,
      "--per-row": layout.perRow,
      "--row": `${layout.row}px`,
      "--card": `${layout.card}px`,
      "--card-height": `${layout.cardHeight}px`,
      "--pile": `${layout.pile}px`,
    };
    return h(
      `main.board.${layout.kind}`,
      {
        style,
        class: {
          chips: asChips,
          roomy: !asChips && frame.clientWidth / layout.columns > 560,
          "one-row": layout.perRow > 6,
          "my-turn": turn?.isMine,
          sending: turn?.isSending,
        },
        "data-ply": table.ply,
        onkeydown: (/** @type {KeyboardEvent} */ event) => steer(event, turn),
      },
      this.#topBar(table, turn, layout.kind === "wide"),
      layout.kind === "short"
        ? h("ol.seats.others", null, rows)
        : [
            h("ol.seats.others", null, rows.slice(0, -1)),
            h("ol.seats.nearest", { key: "nearest" }, rows.at(-1)),
          ],
      piles(table, turn),
      h(
        "div.actions",
        null,
        this.#peekEnd(turn) ||
          this.#resume(table) ||
          this.#standIn(table) ||
          (turn && actions(turn)),
      ),
      turn?.table.hand.length ? handOf(turn) : h("div.cover", null, this.#inPlaceOfHand(table)),
    );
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

  /**
   * @param {Table} table
   * @param {Turn | null} turn
   * @param {boolean} isRoomy
   */
  #topBar(table, turn, isRoomy) {
    const { client } = this;
    const { isLinked } = client;
    // Behind the cover, the device is still with whoever moved last.
    const own = turn?.table ?? client.places.find((place) => place.table?.can_undo)?.table;
    const hasUndo = client.seats.length > 0 && (table.settings.undo || own?.can_undo);
    const [headline, detail] = prompt(table, turn, this.client.isShared);
    const seconds = Math.max(0, Math.ceil((this.#deadline - Date.now()) / 1000));
    return h(
      "header.top-bar",
      null,
      iconButton("menu", say("page.menu"), () => showMenu(this.client, turn)),
      h(
        "div.prompt",
        { class: { unlinked: !isLinked } },
        h("h1", null, h("span", null, headline), table.time_left !== null && clock(seconds)),
        h("p", null, isLinked ? detail : say("page.link_down")),
      ),
      iconButton("log", say("page.log"), () => showLog(this.client)),
      (isRoomy || !hasUndo) && iconButton("rules", say("page.rules"), () => showRules(table.rules)),
      hasUndo && undoButton(client, own ?? undefined),
    );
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
    const lent = this.client.seats.find((seat) => table.seats[seat].stand_in);
    const isSlow = table.settings.timer >= LONG_TIMER_SECONDS; // then being away is usual
    const isAway = table.turn !== null && table.seats[table.turn].away && !isSlow;
    const awaited = (isAway ? table.turn : null) ?? undefined;
    const place = this.#turn?.isMine && lent !== table.turn ? undefined : (lent ?? awaited);
    return place !== undefined && standInButton(this.client, table, place);
  }

  /** @param {Table} table */
  #inPlaceOfHand(table) {
    const { seats } = this.client;
    if (!seats.length) {
      const isAsking = Boolean(tables.get(table.code).claim);
      const watching = !isAsking && h("p", null, say("page.watching"));
      return [watching, claimButtons(claimable(this.client, table))];
    }
    const playing = seats.filter((seat) => table.seats[seat].playing);
    if (!playing.length) return h("p", null, say("page.you_sit_out"));
    const onTurn = playing.find((seat) => seat === table.turn);
    const uncover = (/** @type {number} */ seat) => () => {
      tables.update(table.code, { covered: false });
      this.#uncovered = this.client.isShared ? seat : null;
    };
    if (onTurn === undefined) {
      const peeks = playing.map((seat) =>
        button("plain", table.seats[seat].name, uncover(seat), { key: seat }),
      );
      return [h("p", null, say("page.cover.peek")), h("div.button-row", null, peeks)];
    }
    const { name } = table.seats[onTurn];
    return [
      h("p", null, say("page.cover.pass", { name })),
      button("primary", say("page.cover.show", { name }), uncover(onTurn), {
        key: "show",
        class: { lit: true },
      }),
    ];
  }
}
