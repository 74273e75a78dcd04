/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { phaseChoices } from "../parts/phase.js";

/**
 * Open a sheet that shows the hand and lets the player choose one of their remaining phases. The
 * choice holds for the whole round, so it needs a second tap to confirm.
 * @param {Turn} turn
 */
export function offerPhases(turn) {
  const { round } = turn.table;
  let tapped = 0;
  const marked = () => tapped || Number(turn.hint?.move.split(" ")[1] ?? 0);
  const choose = (/** @type {number} */ place) => {
    tapped = place;
  };
  const confirm = () => {
    closeSheet();
    return turn.choose(marked());
  };
  openSheet(() => {
    const { table, hand } = turn;
    const seat = table.seats[table.seat ?? 0];
    if (table.round !== round || seat.goal !== null) return null;
    const chosen = marked();
    const action = chosen ? say("page.choice.play", { number: chosen }) : say("page.choice.tap");
    return {
      title: say("page.choice.title"),
      body: [
        h(
          "div.held",
          null,
          cardRow(hand.cards.map(({ card }) => card)),
          iconButton("sort", say(`page.sort.${hand.nextOrder}`), () => hand.sortAnew()),
        ),
        phaseChoices(table.rules.phases, seat.left, chosen, choose),
      ],
      actions: button("primary", turn.isChoosing ? action : say("page.choice.wait"), confirm, {
        disabled: !chosen || !turn.isChoosing,
      }),
    };
  });
}
