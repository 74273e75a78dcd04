/** The extra parts of the ending screen for a game that one person played against bots. */
/** @import {Child} from "../core/dom.js" */
/** @import {Solo, Table} from "../types.js" */
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { inBackground } from "../core/redraw.js";
import { say } from "../core/words.js";
import { offerAlone } from "../front/alone.js";
import { offerFriends } from "../front/friends.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { dayResult, dayShare, showDaily, streakLine } from "./daily.js";
import { circleBoards, exchangeWithAll } from "./daily-circles.js";
import { playedDays } from "./daily-record.js";
import { accuracyLine } from "./improvement.js";
import { showPath, showStepAfter } from "./path.js";
import { newRewards } from "./rewards.js";
import { starList } from "./stars.js";
import { startSolo } from "./starting.js";

export class SoloResult {
  #isPosted = false;

  /**
   * @param {Table} table
   * @returns {{words: Child, actions?: Child, next?: Child}}
   */
  parts({ code, winner, seat, solo }) {
    if (!solo) return { words: accuracyLine(code) };
    const { game, key, stars } = solo;
    /** @param {"primary" | "plain"} style */
    const again = (style) => button(style, say("page.solo.again"), () => startSolo(game, key));
    if (game === "daily") {
      const days = button("plain", say("page.calendar"), () => showDaily(key), { key: "days" });
      const boards = circleBoards(key).filter(Boolean);
      const next = boards.length > 0 && h("section.panel", { key: "circles" }, boards);
      return { words: this.#daily(code, solo), actions: [days, again("plain")], next };
    }
    if (game === "guided") {
      const isLost = winner !== seat;
      const words = h("p", null, say(isLost ? "page.guided.lost" : "page.guided.done"));
      return { words, actions: isLost && again("primary"), next: whatNext(!isLost) };
    }
    const isWon = stars?.[0];
    const next = () => showStepAfter(key);
    return {
      words: [starList(stars ?? []), newRewards(code), accuracyLine(code)],
      actions: [
        button(isWon ? "primary" : "plain", say("page.solo.next"), next, { key: "next" }),
        again(isWon ? "plain" : "primary"),
      ],
    };
  }

  /**
   * @param {string} code
   * @param {Solo} solo
   */
  #daily(code, { key: day, score = null, helps }) {
    const days = playedDays();
    const first = days.get(day);
    if (first?.isSettled && !this.#isPosted) {
      this.#isPosted = true;
      inBackground(exchangeWithAll());
    }
    const isFirst = !first || first.code === code;
    return h(
      "div.daily-result",
      null,
      dayResult(day, { score, helps, late: isFirst && Boolean(first?.late) }),
      !isFirst && h("p.aside", null, say("page.daily.not_first")),
      streakLine(days),
      accuracyLine(code),
      dayShare(day, days),
    );
  }
}

/**
 * Return a panel that suggests what to play after the guided game.
 * @param {boolean} isReady Whether the guided game was won.
 */
function whatNext(isReady) {
  const friends = backend.reachesOtherDevices ? "friends" : "here";
  /** @type {[import("../parts/icons.js").IconName, string, string, () => unknown][]} */
  const ways = [
    ["star", say("page.path"), say("page.guided.next.path"), showPath],
    ["bot", say("page.door.alone"), say("page.guided.next.alone"), offerAlone],
    ["friends", say(`page.door.${friends}`), say(`page.door.${friends}.about`), offerFriends],
  ];
  const doors = ways.map(([picture, name, about, enter], place) => {
    const words = h("span", null, h("b", null, name), h("small", null, about));
    const style = isReady && !place ? "primary" : "plain";
    return button(style, [icon(picture), words], enter, { class: { door: true } });
  });
  return h("section.panel", null, h("h2", null, say("page.guided.next")), doors);
}
