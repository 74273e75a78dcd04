/** What a player touches on their turn: the two piles, the buttons and the hand. */
/** @import {Table} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { BACK, cardFace, cardName } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { isGuided } from "../solo/guided.js";
import { offerPhases } from "./choice-sheet.js";
import { watchDrag, watchPull } from "./drag.js";
import { hasCompany, reactButton } from "./reactions.js";

/**
 * @param {Table} table
 * @param {Turn | null} turn
 */
export function piles(table, turn) {
  const { draw_pile: count, discard } = table;
  const mayDraw = Boolean(turn?.moves("draw").length);
  const mayUseDiscards = Boolean(turn?.moves("take").length || turn?.canDiscard);
  const advice = turn?.hint?.move.split(" ")[0];
  const names = pileNames(table);
  return h(
    "div.piles",
    null,
    h(
      "button.pile.draw-pile",
      {
        type: "button",
        key: "draw",
        "aria-label": names.draw,
        "aria-disabled": !mayDraw,
        "data-anchor": "draw",
        "data-count": count,
        onpointerdown: mayDraw && watchPull,
        "data-focus-heir": !turn?.isPlaying,
        class: { lit: mayDraw, advised: advice === "draw" },
        onclick: () => turn?.draw(),
      },
      count > 0 && cardFace(BACK),
      h("span.caption", { "data-text": `${say("page.draw_pile")} · ${count}` }),
    ),
    h(
      "button.pile.discard-pile",
      {
        type: "button",
        key: "discard",
        "aria-label": names.discard,
        "aria-disabled": !mayUseDiscards,
        "data-anchor": "discard",
        onpointerdown: mayDraw && watchPull,
        "data-drop": true,
        class: {
          lit: mayUseDiscards,
          advised: advice === "take" || (advice === "discard" && turn?.card === turn?.advisedCard),
        },
        onclick: () => turn?.tapDiscardPile(),
      },
      discard && cardFace(discard),
      h("span.caption", { "data-text": say("page.discards_short") }),
    ),
  );
}

/**
 * Return what a screen reader calls each pile.
 * @param {Table} table
 */
export function pileNames({ draw_pile: count, discard }) {
  return {
    draw: `${say("page.draw_pile")}: ${say("page.cards", { count })}`,
    discard: `${say("page.discard_pile")}: ${discard ? cardName(discard) : say("page.empty")}`,
  };
}

/** @param {Turn} turn */
export function actions(turn) {
  const { hand, hint } = turn;
  if (turn.isArranging) {
    return button("primary", say("page.done"), () => {
      turn.isArranging = false;
      hand.selected = null;
    });
  }
  const { opening } = turn;
  // Not `disabled`: the button keeps its focus, and a tap on it says what comes first.
  const usable = (/** @type {unknown} */ can) => ({ "aria-disabled": !can, class: { lit: can } });
  return [
    turn.isChoosing
      ? button("plain", say("page.choice.button"), () => offerPhases(turn), {
          key: "choose",
          class: { lit: true, advised: hint },
        })
      : button("plain", say("page.open"), () => turn.open(opening), {
          key: "open",
          ...usable(opening),
          class: { lit: opening, advised: hint && hint.move === opening },
        }),
    button("plain", say("page.discard"), () => turn.discard(), {
      key: "discard",
      ...usable(turn.canDiscard),
      // It does not beckon when the card could be hit instead.
      class: {
        lit:
          turn.canDiscard &&
          !turn.moves("hit", turn.card).length &&
          !turn.fitsLater &&
          !pointedAt(turn),
      },
    }),
    iconButton("sort", say(`page.sort.${hand.nextOrder}`), () => hand.sortAnew(), {
      "data-caption": say("page.sort"),
    }),
    // There is room for one, and a hint is of no use out of turn.
    hasCompany(turn.client, turn.table) && !(turn.table.hints_allowed && turn.isMine)
      ? reactButton(turn)
      : turn.table.hints_allowed &&
        !isGuided(turn.table) &&
        iconButton("hint", say("page.hint"), () => turn.askHint(), {
          "aria-disabled": !turn.isMine,
          "data-caption": say("page.hint"),
        }),
  ];
}

/**
 * Return the card to tap next in the guided game, or a falsy value if there is none.
 * @param {Turn} turn
 */
function pointedAt({ table, hand, card, advisedCard }) {
  return (
    isGuided(table) && card !== advisedCard && hand.cards.find((held) => held.card === advisedCard)
  );
}

/** @param {Turn} turn */
export function handOf(turn) {
  const { hand } = turn;
  const forOpening = turn.openingCards;
  const pointed = pointedAt(turn);
  const cards = hand.cards.map((held, place) => {
    const { id, card } = held;
    const kept = hand.aside.includes(held);
    const useful = forOpening.includes(held) || turn.moves("hit", card).length > 0;
    const advised = held === pointed;
    const fresh = held === hand.fresh;
    return h(
      "button.card",
      {
        type: "button",
        key: id,
        "aria-label": cardName(card),
        "aria-description":
          [
            fresh && say("page.new_card"),
            kept && say("page.aside_card"),
            useful && say("page.useful_card"),
          ]
            .filter(Boolean)
            .join(", ") || null,
        "aria-pressed": held === hand.selected,
        "data-card": card,
        "data-anchor": `held-${id}`,
        "data-focus-heir": place === 0,
        class: { useful, kept, advised, lit: advised },
        onclick: () => turn.tapCard(held),
        onpointerdown: (/** @type {PointerEvent} */ press) => watchDrag(press, turn, held),
      },
      cardFace(card),
      fresh && h("span.fresh", { "data-text": say("page.new_mark") }),
    );
  });
  return h("div.hand", { role: "group", tabindex: -1, "aria-label": say("page.your_hand") }, cards);
}
