/** The end of a game for one person. */
/** @import {Child} from "../core/dom.js" */
/** @import {Score, Solo, Table} from "../types.js" */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/redraw.js";
import { listOf, say } from "../core/words.js";
import { offerAlone } from "../front/alone.js";
import { offerFriends } from "../front/friends.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { shareBox } from "../parts/sharing.js";
import { showPath, showStepAfter, starList } from "./path.js";
import { firstTry, startSolo } from "./progress.js";

export class SoloResult {
  /** @type {Score | null} */
  #par = null;

  /** @param {Solo} solo */
  constructor({ game, key }) {
    attempt(async () => {
      if (game === "daily") this.#par = await call("show_par", { day: key });
    });
  }

  /**
   * @param {Table} table
   * @param {Solo} solo
   * @returns {{words: Child, actions: Child, next?: Child}}
   */
  parts({ code, winner, seat }, solo) {
    const { game, key, stars } = solo;
    /** @param {"primary" | "plain"} style */
    const again = (style) => button(style, say("page.solo.again"), () => startSolo(game, key));
    if (game === "daily") return { words: this.#daily(code, solo), actions: again("plain") };
    if (game === "guided") {
      const isLost = winner !== seat;
      const words = h("p", null, say(isLost ? "page.guided.lost" : "page.guided.done"));
      return { words, actions: isLost && again("primary"), next: whatNext(!isLost) };
    }
    const isWon = stars?.[0];
    const next = () => showStepAfter(key);
    return {
      words: starList(stars ?? []),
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
  #daily(code, solo) {
    const first = firstTry(solo.key);
    const par = this.#par && say("page.daily.par", { result: scoreWords(this.#par) });
    const counted = first?.solo?.score && resultWords(first.solo);
    const line = say("page.daily.line", { day: solo.key, result: counted || "", par: par || "" });
    return h(
      "div.daily-result",
      null,
      solo.score &&
        h("p", null, h("b", null, say("page.daily.yours", { result: resultWords(solo) }))),
      h("p", null, par || "…"),
      solo.score &&
        this.#par &&
        h("p", null, say(`page.daily.verdict.${verdict(solo.score, this.#par)}`)),
      first && first.code !== code && h("p.aside", null, say("page.daily.not_first")),
      par && counted && shareBox(say("page.daily.share"), { text: line }),
    );
  }
}

/**
 * Return what to try after the guided game.
 * @param {boolean} isReady Whether it was won.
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

/**
 * Fewer points left come first. Turns tell apart only those who went out.
 * @param {Score} mine
 * @param {Score} par
 */
function verdict(mine, par) {
  const lead = par.points - mine.points || (mine.points ? 0 : par.turns - mine.turns);
  return lead > 0 ? "better" : lead < 0 ? "worse" : "level";
}

/** @param {Score} score */
function scoreWords({ turns, points }) {
  const taken = say("page.daily.turns", { count: turns });
  return say(points ? "page.daily.caught" : "page.daily.out", { turns: taken, count: points });
}

/** @param {Solo} solo */
function resultWords({ score, helps }) {
  const result = score ? scoreWords(score) : "";
  const used = listOf(helps.map((help) => say(`page.help.${help}`)));
  return used ? say("page.daily.helped", { result, helps: used }) : result;
}
