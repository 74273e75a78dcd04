/** The panels beside a large table with few players: the latest moves, and the standings. */
/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { eventLine } from "../parts/events.js";
import { hasRace, lanes } from "../parts/track.js";
import { tableRunners } from "./race.js";

/**
 * Return the side panels: the latest moves, and the standings if the game has several phases.
 * @param {Table} table
 * @param {number[]} own This device's seats.
 */
export function sidePanels(table, own) {
  const { events, seats, melds, rules } = table;
  const names = seats.map(({ name }) => name);
  const moves = events.map((event) => eventLine(event, names, melds));
  /**
   * @param {string} name
   * @param {import("../core/dom.js").Child} list
   */
  const panel = (name, list) => {
    const title = say(`page.side.${name}`);
    const props = { key: name, tabindex: 0, "aria-label": title };
    return h(`section.side-panel.side-${name}`, props, h("h2", null, title), list);
  };
  return [
    panel("moves", h("ol", null, moves.reverse())),
    hasRace(rules) && panel("standings", lanes(tableRunners(table, own), rules)),
  ];
}
