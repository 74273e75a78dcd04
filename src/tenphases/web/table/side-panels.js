/** What fills the sides of a large table with few players: the latest moves, and the phases. */
/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { emblem } from "../parts/emblem.js";
import { eventLine } from "../parts/events.js";
import { phaseName } from "../parts/phase.js";

/** @param {Table} table */
export function sidePanels({ events, seats, melds, rules }) {
  const names = seats.map(({ name }) => name);
  const moves = events.map((event) => eventLine(event, names, melds));
  const phases = rules.phases.map((phase, place) => {
    const here = seats.filter(({ goal }) => goal === place + 1);
    const emblems = here.map(({ look }) => emblem(look));
    const line = [h("b", null, place + 1), h("span", null, phaseName(phase)), emblems];
    return h("li", { class: { here: here.length } }, line);
  });
  /**
   * @param {string} name
   * @param {import("../core/dom.js").Child} list
   */
  const panel = (name, list) => {
    const title = say(`page.side.${name}`);
    const props = { key: name, tabindex: 0, "aria-label": title };
    return h(`section.side-panel.side-${name}`, props, h("h2", null, title), list);
  };
  return [panel("moves", h("ol", null, moves.reverse())), panel("phases", h("ol", null, phases))];
}
