/**
 * Draws a game position as the player on turn saw it.
 * @typedef {{players: string[], rules: {phases: string[]}}} Seating
 */
/** @import {Child} from "../core/dom.js" */
/** @import {Position} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { cardRow, meldRow } from "../parts/card.js";
import { nameTag } from "../parts/controls.js";
import { goalName } from "../parts/phase.js";

/**
 * @param {Position} position
 * @param {Seating} table
 * @param {Child} [hand] Shown instead of the plain picture of the hand.
 */
export function positionView(position, { players, rules }, hand = cardRow(position.hand)) {
  const { seat, stage, goal, discard, melds, rivals } = position;
  const groupsOf = (/** @type {number} */ owner) => {
    const laid = melds.filter((meld) => meld.owner === owner).map(meldRow);
    return laid.length > 0 && h("div.groups", null, laid);
  };
  const opened = rivals.filter((rival) => rival.opened);
  const rows = opened.map((rival) =>
    h(
      "div.position-row",
      null,
      h(
        "p",
        null,
        nameTag(players[rival.seat]),
        h("small", null, say("page.cards", { count: rival.cards })),
      ),
      groupsOf(rival.seat),
    ),
  );
  return h(
    "div.position",
    null,
    rows,
    h(
      "div.position-row",
      null,
      h("p", null, nameTag(players[seat]), h("small", null, goalName(goal, rules))),
      groupsOf(seat),
      stage === "draw" &&
        discard &&
        h(
          "div.position-pile",
          null,
          h("small", null, say("page.discard_pile")),
          cardRow([discard]),
        ),
    ),
    h("div.position-hand", null, hand),
  );
}
