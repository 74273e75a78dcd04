/**
 * A compact picture of a rival's latest turn, shown in their seat. A screen reader gets the turn
 * from the seat's label instead.
 */
/** @import {LoggedEvent, Meld, Table} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { KINDS } from "../engine.js";
import { avatar } from "../parts/avatar.js";
import { BACK, cardPip, cardPips, numberOf } from "../parts/card.js";
import { icon } from "../parts/icons.js";

/**
 * Return the events of a turn that are worth showing: the pick-up, the first hit (which stands for
 * all of them) and the discard. If there is a hit, a draw from the draw pile is left out for space.
 * @param {LoggedEvent[]} turn
 */
export function stepsOf(turn) {
  const hit = turn.find(({ kind }) => kind === "hit");
  const unshown = hit ? ["open", "hit", "draw"] : ["open"];
  return turn.filter((event) => event === hit || ![...unshown, "choose"].includes(event.kind));
}

/**
 * @param {Table} table
 * @param {LoggedEvent[]} turn
 * @param {string[]} names
 * @param {import("./seat-form.js").SeatForm} form
 */
export function lastTurn({ seats }, turn, names, { name: form, hasWords }) {
  /**
   * @param {"take" | "discard"} verb
   * @param {string} sign
   * @param {import("../core/dom.js").Child} cards
   */
  const step = (verb, sign, cards, taken = false) =>
    h(
      `span.step.did-${verb}`,
      { class: { taken } },
      hasWords ? say(`page.did.${verb}`) : sign,
      cards,
    );
  const hits = turn.filter(({ kind }) => kind === "hit");
  const steps = stepsOf(turn).map((event) => {
    const { kind, cards, target } = event;
    if (kind === "lost_turn") return h("span.lost", null, say("page.did.lost_turn"));
    if (kind === "draw" || kind === "take")
      return step("take", "+", cardPip(cards[0] ?? BACK), kind === "take");
    if (kind === "discard") return step("discard", "−", cardPip(cards[0]));
    if (kind === "skip" && target !== null) {
      const whom = hasWords && h("bdi.name", null, names[target]);
      const card = form === "line" ? icon("skip") : "SKIP";
      return h(
        "span.step.did-skip",
        null,
        card,
        !whom && avatar(seats[target]),
        whom && ["\u00a0→", whom],
      );
    }
    const shown = hits.slice(0, form === "full" ? 3 : 1 + Number(hasWords));
    const pips = shown.map(({ cards, wilds }) => cardPips(cards, form === "full" ? wilds : []));
    const more = hits.length > shown.length && h("b", null, `+${hits.length - shown.length}`);
    const isWorded = hasWords && (form === "full" || hits.length === 1);
    return h("span.step.did-hit", null, isWorded ? say("page.did.hit") : icon("hit"), pips, more);
  });
  return h("div.last", { "aria-hidden": true }, steps);
}

/**
 * Return the indexes, within a meld, of the cards that were added to it by hits among `events`.
 * @param {LoggedEvent[]} events
 * @param {Meld} meld
 * @param {number} index The meld's index on the table.
 */
export function justHit(events, { kind, cards, low }, index) {
  const hits = events.filter((event) => event.kind === "hit" && event.target === index);
  return hits.map((hit, count) =>
    KINDS[kind].rises ? (hit.wilds?.[0] ?? numberOf(hit.cards[0])) - low : cards.length - 1 - count,
  );
}
