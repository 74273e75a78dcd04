/** @import {Circle, GameSummary} from "../types.js" */

import { backend } from "../core/backend.js";
import { dayAfter, dayName, today } from "../core/days.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { Repeating } from "../core/repeating.js";
import { Screen } from "../core/screen.js";
import { closeSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, linkDownNote, missingPage, pageHead, waitingPage } from "../parts/controls.js";
import { gameButton } from "../parts/game-row.js";
import { iconButton } from "../parts/icons.js";
import { pendingButtons } from "../people/claims.js";
import { newsSheet } from "../people/news.js";
import { questionSheet } from "../people/questions.js";
import { cache } from "../phone/cache.js";
import { isOver } from "../phone/rooms.js";
import { showDaily } from "../solo/daily.js";
import { dayBoard, exchangeResults } from "../solo/daily-circles.js";
import { playedDays } from "../solo/daily-record.js";
import { CircleClient } from "./client.js";
import { joiningPanel, peopleButtons } from "./joining.js";
import { showCircleMenu } from "./menu.js";
import { offerGame } from "./new-game.js";
import { recordsPanel, tallyTable } from "./tally.js";

/** The page of a circle (a group of people who play together), at `/c/{code}`. */
export class CirclePage extends Screen {
  /** @type {Repeating | null} */
  #refreshing = null;
  /**
   * The past games that were loaded by asking for more, beyond the first page.
   * @type {GameSummary[]}
   */
  #older = [];
  /** @type {number | null | undefined} */
  #next;
  #wasMember = false;

  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code;
    this.client = new CircleClient(code);
  }

  connectedCallback() {
    this.#refreshing = new Repeating(async () => {
      await this.client.load();
      if (this.client.held) await exchangeResults(this.client.held);
    });
  }

  disconnectedCallback() {
    this.#refreshing?.stop();
  }

  draw() {
    const { client } = this;
    if (this.#wasMember && !client.own.length) closeSheet(); // such as the link that moved them
    this.#wasMember = client.own.length > 0;
    super.draw();
    // People share the address bar, so it holds the link that works.
    const { circle } = client;
    if (!circle || circle.code === this.code || document.querySelector("dialog[open]")) return;
    this.code = circle.code;
    navigate(`/c/${circle.code}`, { replace: true });
  }

  pressingSheet() {
    const { held } = this.client;
    return held && (questionSheet([held]) ?? newsSheet([held]));
  }

  tabTitle() {
    return this.client.circle?.name ?? null;
  }

  view() {
    const { client } = this;
    const { circle, isLinked, own } = client;
    if (client.isMissing || client.isDamaged) {
      if (client.held?.deleted_name) {
        const restore = () => client.call(client.held?.founder ?? null, "restore_circle", {});
        const offer = button("primary", say("page.restore"), restore);
        return missingPage(say("page.circle.deleted"), "", offer);
      }
      const text = backend.reachesOtherDevices ? "page.circle.missing" : "page.pocket.missing";
      return missingPage(say(text), client.isDamaged ? "damaged" : "", pendingButtons(client.held));
    }
    if (!circle) return waitingPage(isLinked);
    const isMember = own.length > 0;
    // Someone who misses that their table is ready would make a second one.
    const table = circle.in_play.find((game) => seatsIn(game).length);
    return [
      !isLinked && linkDownNote(),
      h(
        "main.page.circle",
        null,
        pageHead(
          circle.name,
          iconButton("menu", say("page.menu"), () => showCircleMenu(client)),
        ),
        h(
          "div.column",
          { key: "now" },
          !isMember && joiningPanel(client, circle),
          this.#games(
            "page.circle.in_play",
            circle.in_play,
            table &&
              button("primary", say("page.circle.take_seat"), () => navigate(`/t/${table.code}`)),
          ),
          h(
            "section.panel",
            { key: "tally" },
            h("h2", null, say("page.circle.tally")),
            tallyTable(client, circle),
            isMember && peopleButtons(client, circle),
          ),
        ),
        h(
          "div.column",
          { key: "past" },
          isMember && dailyPanel(circle),
          recordsPanel(circle),
          this.#past(circle),
        ),
        isMember &&
          h(
            "div.dock.pair",
            null,
            button(table ? "plain" : "primary", say("page.circle.new_game"), () =>
              offerGame(client, "table"),
            ),
            button("plain", say("page.door.pad"), () => offerGame(client, "pad")),
          ),
      ),
    ];
  }

  /** @param {Circle} circle */
  #past(circle) {
    const next = this.#next === undefined ? circle.next : this.#next;
    const more = async () => {
      const page = await this.client.gamesFrom(next ?? 0);
      // The first page is kept too, since a new game will push its last one off.
      this.#older = [...(this.#older.length ? this.#older : circle.games), ...page.games];
      this.#next = page.next;
    };
    const byCode = new Map(circle.games.map((game) => [game.code, game]));
    for (const game of this.#older) if (!byCode.has(game.code)) byCode.set(game.code, game);
    const games = [...byCode.values()].filter(isOver);
    const footer = next !== null && button("plain", say("page.games.more"), more);
    return this.#games("page.finished_games", games, footer);
  }

  /**
   * Return a panel that lists games, or a falsy value if it would be empty.
   * @param {string} title The message key of the heading.
   * @param {GameSummary[]} games
   * @param {import("../core/dom.js").Child} [footer]
   */
  #games(title, games, footer) {
    const items = games.map((game) => {
      const names = game.players.map(({ name }) => name);
      return h("li", { key: game.code }, gameButton({ ...game, names }, game, seatsIn(game)));
    });
    return (
      (games.length > 0 || footer) &&
      h(
        "section.panel",
        { key: title },
        h("h2", null, say(title)),
        h("ul.game-list", null, items),
        footer,
      )
    );
  }
}

/**
 * Return the panel of the members' results in today's and yesterday's deal of the day.
 * @param {Circle} circle
 */
function dailyPanel({ id }) {
  const days = [today(), dayAfter(today(), -1)].map((day) => {
    const board = dayBoard(id, day);
    return board && h("div.daily-circle", { key: day }, h("h3", null, dayName(day)), board);
  });
  const label = playedDays().get(today())?.isSettled ? "page.calendar" : "page.daily.play";
  return h(
    "section.panel",
    { key: "daily" },
    h("h2", null, say("page.daily")),
    days,
    button("plain", say(label), showDaily),
  );
}

/**
 * Return this device's seats in a game.
 * @param {GameSummary} game
 */
function seatsIn({ code }) {
  return cache.get(code).seats ?? [];
}

customElements.define("circle-page", CirclePage);
