/** @import {Seat, Table, TableEvent} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { BACK, cardPip, meldChip, meldFaces, meldName } from "../parts/card.js";
import { nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { latestTurn } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { groupsOf, phaseSlots } from "../parts/phase.js";
import { offerPhases } from "./choice-sheet.js";
import { buildOpening } from "./opening-sheet.js";
import { reactionBubble } from "./reactions.js";
import { seatFacts } from "./seat-sheet.js";

/** @typedef {{turn: Turn | null, asChips: boolean, onwho: () => unknown}} Setting */

const MOST_GROUPS_BESIDE_A_MOVE = 4;

/**
 * One player's strip of the table.
 * @param {Table} table
 * @param {number} place
 * @param {Setting} board
 */
export function seatRow(table, place, { turn, asChips, onwho }) {
  const seat = table.seats[place];
  const isMine = turn?.table.seat === place;
  const maySkip = turn?.card === "S" && turn.moves("skip", place).length > 0;
  const label = [seat.name, ...seatFacts(table, place)].join(", ");
  const number = seat.playing ? (seat.goal ?? "?") : seat.phase;
  const phase = say(asChips ? "page.phase_short" : "page.phase_n", { number });
  const { phases, phase_order: order } = table.rules;
  const done = order === "any" && `${seat.completed.length}/${phases.length}`;
  const groupCount = seat.goal ? groupsOf(phases[seat.goal - 1]).length : 0;
  const state = { "on-turn": table.turn === place, mine: isMine, idle: !seat.playing };
  return h(
    "li.seat",
    { key: seat.id, class: { ...state, crowded: groupCount > MOST_GROUPS_BESIDE_A_MOVE } },
    h("button.details", {
      type: "button",
      "aria-label": label,
      "data-place": `seat-${place}`,
      onclick: onwho,
    }),
    h(
      "div.who",
      { "aria-hidden": true },
      h(
        "span.phase-badge",
        { class: { opened: seat.opened }, "data-text": phase },
        done && h("small", { "data-text": done }),
      ),
      h(
        "span.who-words",
        null,
        h("span.named", null, emblem(seat.look), nameTag(seat.name), marks(seat)),
        counts(table, seat),
      ),
    ),
    reactionBubble(table, place),
    !isMine && lastAction(latestTurn(table.events, place)),
    h(
      "div.groups",
      { "data-place": `groups-${place}` },
      seat.opened
        ? melds(table, place, { turn, asChips, onwho })
        : seat.playing && goal(table, seat, isMine ? turn : null),
    ),
    maySkip &&
      h(
        "button.skip-target.lit",
        {
          type: "button",
          "aria-label": say("page.skip_seat", { name: seat.name }),
          "data-drop": true,
          class: { advised: turn.hint?.move === `skip ${place}` },
          onclick: () => turn.skip(place),
        },
        icon("skip"),
      ),
  );
}

/** @param {Seat} seat */
function marks({ skips, bot, stand_in, away }) {
  return [
    (bot || stand_in) && icon("bot"),
    away && h("span.tag.away", null, icon("away")),
    skips > 0 && h("span.tag.skipped", null, icon("skip"), skips > 1 && skips),
  ];
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function counts({ scored }, { playing, cards, points }) {
  return h(
    "span.facts",
    null,
    playing && h("span.count", { class: { few: cards <= 3 } }, icon("cards"), cards),
    scored && h("span.points", null, say("page.points_short", { count: points })),
  );
}

/** @param {TableEvent[]} turn */
function lastAction(turn) {
  const steps = turn.map(({ kind, cards: [card = BACK] }) => {
    if (kind === "lost_turn")
      return h("span.step", null, icon("skip"), h("span.verb", null, say("page.did.lost_turn")));
    if (kind === "open" || kind === "hit" || kind === "choose") return null;
    const isPickUp = kind === "draw" || kind === "take";
    const verb = h("span.verb", null, say(isPickUp ? "page.did.take" : "page.did.discard"));
    return h(
      "span.step",
      { class: { taken: kind === "take" } },
      h("span.sign", null, isPickUp ? "+" : "−"),
      verb,
      cardPip(card),
    );
  });
  return h("div.last", { "aria-hidden": true }, steps);
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {Turn | null} ownTurn
 */
function goal(table, seat, ownTurn) {
  if (seat.goal === null) {
    if (!ownTurn) return h("span.unchosen", null, say("page.choice.none"));
    const props = { class: { ready: ownTurn.isChoosing }, onclick: () => offerPhases(ownTurn) };
    return h("button.goal", { type: "button", ...props }, say("page.choice.title"), icon("edit"));
  }
  const phase = table.rules.phases[seat.goal - 1];
  if (!ownTurn) return phaseSlots(phase);
  const props = { class: { ready: ownTurn.opening }, onclick: () => buildOpening(ownTurn) };
  const label = h("span.unseen", null, say("page.build.label"));
  return h("button.goal", { type: "button", ...props }, label, phaseSlots(phase), icon("edit"));
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {Setting} board
 */
function melds(table, place, { turn, asChips, onwho }) {
  return table.melds.map((meld, index) => {
    if (meld.owner !== place) return null;
    const hits = turn?.moves("hit", turn.card, index) ?? [];
    return h(
      "button.meld",
      {
        type: "button",
        key: index,
        "aria-label": `${table.seats[place].name}: ${meldName(meld)}`,
        "data-place": `meld-${index}`,
        "data-drop": true,
        class: { lit: hits.length, advised: hits.includes(turn?.hint?.move ?? "") },
        onclick: () => (turn?.card ? turn.hit(index) : onwho()),
      },
      asChips ? meldChip(meld) : h("span.card-row", null, meldFaces(meld)),
    );
  });
}
