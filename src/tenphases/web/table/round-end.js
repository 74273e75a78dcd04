/** How a round ended: its last turn, and the groups as they lay. */
/** @import {LoggedEvent, Meld, TableEvent} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { cardPips, meldRow } from "../parts/card.js";
import { nameTag } from "../parts/controls.js";
import { eventSentence } from "../parts/events.js";

const STEPS = { take: ["take"], open: ["open"], hit: ["hit"], discard: ["discard", "skip"] };

/**
 * A turn in a line, like "took 7, hit 7 8, discarded 3".
 * @param {LoggedEvent[]} turn
 * @param {string[]} names
 * @param {Meld[]} melds
 */
export function turnLine(turn, names, melds) {
  const steps = Object.entries(STEPS).map(([verb, kinds]) => {
    const done = turn.filter(({ kind }) => kinds.includes(kind));
    const pips = verb !== "open" && done.flatMap(({ cards, wilds }) => cardPips(cards, wilds));
    return done.length > 0 && h("span", null, say(`page.did.${verb}`), pips);
  });
  const inWords = turn.map((event) => eventSentence(event, names, melds)).join(" ");
  return h("p.turn-line", inWords ? { role: "img", "aria-label": inWords } : null, steps);
}

/**
 * Each opener's groups, with a ring round those that the last turn laid or added to.
 * @param {string[]} names
 * @param {number[]} openers
 * @param {Meld[]} melds
 * @param {TableEvent[]} turn
 */
export function finalGroups(names, openers, melds, turn) {
  const rows = [...openers]
    .sort((a, b) => a - b)
    .map((seat) => {
      const groups = melds.map((meld, index) => {
        const touched = turn.some((event) =>
          event.kind === "open"
            ? event.seat === seat
            : event.kind === "hit" && event.target === index,
        );
        return meld.owner === seat && h("span", { class: { touched } }, meldRow(meld));
      });
      return h("li", null, nameTag(names[seat]), h("div.groups", null, groups));
    });
  return rows.length > 0 && h("ul.final-groups", { "aria-label": say("page.final_groups") }, rows);
}
