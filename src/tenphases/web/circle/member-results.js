/** @import {Circle, Member, MemberResults as Results, Rivalry} from "../types.js" */
/** @import {CircleClient} from "./client.js" */

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { decimal, say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { gameButton } from "../parts/game-row.js";
import { phaseExample, phaseName } from "../parts/phase.js";

/**
 * The section of a member's sheet that shows their results. It reloads when anyone's games or wins
 * change.
 */
export class MemberResults {
  /** @type {Results | null} */
  #results = null;
  #hasFailed = false;
  #askedFor = "";

  /**
   * @param {CircleClient} client
   * @param {number} id
   */
  constructor(client, id) {
    this.client = client;
    this.id = id;
  }

  /**
   * @param {Circle} circle
   * @param {Member} member
   */
  view({ members }, member) {
    const tally = JSON.stringify(members.map(({ id, games, wins }) => [id, games, wins]));
    if (member.games && tally !== this.#askedFor) this.#load(tally);
    const results = member.games ? this.#results : null;
    const retry = () => this.#load(tally);
    return h(
      "div.member-results",
      null,
      h("p.member-facts", null, emblem(member.look), h("span", null, verdict(member))),
      this.#hasFailed && button("plain", say("page.member.load_again"), retry),
      results && [
        headStartNote(results),
        rivalsTable(results.rivals, members),
        stickingPhase(results),
        recentGames(results),
      ],
    );
  }

  /** @param {string} tally */
  async #load(tally) {
    this.#askedFor = tally;
    try {
      const results = await this.client.resultsOf(this.id);
      if (tally === this.#askedFor) [this.#results, this.#hasFailed] = [results, false];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#hasFailed = true;
    }
    redraw();
  }
}

/** @param {Member} member */
function verdict({ games, wins, expected_wins: expected }) {
  if (!games) return say("page.member.no_games");
  const key = wins >= expected + 1 ? "above" : wins <= expected - 1 ? "below" : "near";
  return [
    h("b", null, say("page.member.wins", { wins, count: games })),
    say(`page.member.share.${key}`, { expected: decimal(expected) }),
  ];
}

/** @param {Results} results */
function headStartNote({ head_start_games: games, head_start_wins: wins }) {
  return games > 0 && h("p", null, say("page.member.head_starts", { count: games, wins }));
}

/**
 * @param {Rivalry[]} rivals
 * @param {Member[]} members
 */
function rivalsTable(rivals, members) {
  const rows = rivals.map(({ member, ahead, behind }) => {
    const other = members.find(({ id }) => id === member);
    if (!other) return null;
    const who = h("span.rival", null, emblem(other.look), nameTag(other.name));
    const numbers = [ahead, behind].map((count) => h("td", null, count));
    return h("tr", { key: member }, h("th", { scope: "row" }, who), numbers);
  });
  const heads = ["against", "ahead", "behind"].map((key) =>
    h("th", { scope: "col" }, say(`page.circle.column.${key}`)),
  );
  return (
    rivals.length > 0 && [
      h("h3", null, say("page.member.rivals")),
      h("table.tally", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
    ]
  );
}

/** @param {Results} results */
function stickingPhase({ stuck_on: stuck }) {
  if (!stuck) return null;
  const tries = say("page.member.stuck.tries", { made: stuck.made, count: stuck.rounds });
  const words = [phaseName(stuck.phase), phaseExample(stuck.phase), h("small", null, tries)];
  return [h("h3", null, say("page.member.stuck")), h("p.phase-words", null, words)];
}

/** @param {Results} results */
function recentGames({ recent }) {
  const items = recent.map(({ game, place, players }) => {
    const names = game.players.map(({ name }) => name);
    const note = place ? say("page.member.place", { place, players }) : say("page.member.quit");
    return h("li", { key: game.code }, gameButton({ ...game, names }, game, [], note));
  });
  return [h("h3", null, say("page.member.recent")), h("ul.game-list", null, items)];
}
