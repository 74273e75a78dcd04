/**
 * Shows the phase that a seat has yet to open, and for the player's own, how many cards are
 * missing.
 */
/** @import {Seat, Table} from "../types.js" */
/** @import {SeatForm} from "./seat-form.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { icon } from "../parts/icons.js";
import { phaseSlots } from "../parts/phase.js";
import { offerPhases } from "./choice-sheet.js";
import { buildOpening } from "./opening-sheet.js";

/**
 * Widths in pixels at the default text size: a letter of a caption, and the count of missing cards.
 */
const [LETTER, FOR_MISSING] = [7.1, 38];

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {Turn | null} ownTurn
 * @param {SeatForm} form
 */
export function goal(table, seat, ownTurn, { groupsWidth, scale }) {
  if (seat.goal === null) {
    if (!ownTurn) return h("span.unchosen", null, say("page.choice.none"));
    const props = { class: { ready: ownTurn.isChoosing }, onclick: () => offerPhases(ownTurn) };
    return h("button.goal", { type: "button", ...props }, say("page.choice.title"), icon("edit"));
  }
  const nearest = ownTurn?.nearest;
  const room = (groupsWidth - (ownTurn ? FOR_MISSING * scale : 0)) / (LETTER * scale);
  const slots = phaseSlots(table.rules.phases[seat.goal - 1], room, nearest?.groups);
  if (!ownTurn) return slots;
  const props = { class: { ready: ownTurn.opening }, onclick: () => buildOpening(ownTurn) };
  const label = h("span.unseen", null, say("page.build.label"));
  const end = nearest ? missingMark(nearest.missing) : icon("edit");
  return h("button.goal", { type: "button", ...props }, label, slots, h("span.missing", null, end));
}

/** @param {number} count */
function missingMark(count) {
  if (!count) return [icon("check"), h("span.unseen", null, say("page.missing.none"))];
  return [
    h("small", { "aria-hidden": true, "data-text": say("page.missing.brief") }),
    h("b", { "aria-hidden": true, "data-text": count }),
    h("span.unseen", null, say("page.missing", { count })),
  ];
}
