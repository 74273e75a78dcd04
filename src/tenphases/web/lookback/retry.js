/**
 * "Try it again": the player redoes one decision of a finished round, and the backend judges it.
 */
/** @import {Mistake, RecordSummary, Retry} from "../types.js" */
/** @import {Seating} from "./position.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { cardFace, cardName, cardRow, meldRow, objectOf } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { phaseChoices } from "../parts/phase.js";
import { positionView } from "./position.js";

/**
 * @param {Blob} file
 * @param {RecordSummary} overview
 * @param {Mistake} mistake
 */
export function tryAgain(file, overview, { round, move }) {
  return openDecision({
    title: say("page.retry"),
    table: overview,
    ask: (moves) => call("retry", { file, round, move, moves: moves.join(";") }),
    done: () => button("primary", say("page.done"), closeSheet, { "data-first-focus": true }),
  });
}

/**
 * Open a sheet in which the player makes the moves of one decision, and is told how good they were.
 * @param {object} decision
 * @param {string} decision.title
 * @param {Seating} decision.table
 * @param {(moves: string[]) => Promise<Retry>} decision.ask Returns the position and the verdict
 *   after the given moves.
 * @param {() => string} [decision.note]
 * @param {() => import("../core/dom.js").Child} decision.done Returns the button to show once there
 *   is a verdict.
 */
export async function openDecision({ title, table, ask, note, done }) {
  const start = { moves: /** @type {string[]} */ ([]), now: await ask([]), selected: -1 };
  const state = { ...start };
  let isAsking = false;

  const play = async (/** @type {string} */ made) => {
    if (isAsking) return;
    isAsking = true;
    try {
      const moves = [...state.moves, made];
      Object.assign(state, { moves, now: await ask(moves), selected: -1 });
      if (state.now.text) announce(state.now.text);
    } finally {
      isAsking = false;
    }
  };
  const hand = () => {
    const cards = state.now.position.hand.map((card, place) => {
      const props = {
        type: "button",
        "aria-label": cardName(card),
        "aria-pressed": place === state.selected,
        onclick: () => Object.assign(state, { selected: place }),
      };
      return h("button.card", props, cardFace(card));
    });
    return h("div.retry-hand", { role: "group", "aria-label": say("page.your_hand") }, cards);
  };
  openSheet(() => {
    const { position, outcome, text } = state.now;
    const isPlaying = position.stage === "play" && !outcome;
    const card = position.hand[state.selected];
    return {
      title,
      body: h(
        "div.retry",
        null,
        note && !text && h("p.aside", null, note()),
        positionView(position, table, isPlaying ? hand() : undefined),
        text
          ? h("p.callout", { class: { found: outcome === "best" } }, text)
          : choices(state.now, table, card, play),
        note && text && h("p.aside", null, note()),
      ),
      actions: state.moves.length > 0 && [
        button("plain", say("page.retry.anew"), () => Object.assign(state, start)),
        outcome && done(),
      ],
    };
  });
}

/**
 * Return buttons for the legal moves in a position. Hits and discards are for the selected card.
 * @param {Retry} retry
 * @param {Seating} table
 * @param {string | undefined} card The selected card.
 * @param {(move: string) => unknown} play
 */
function choices({ position, legal }, { players, rules }, card, play) {
  if (position.stage === "choose") {
    const places = legal.map((move) => Number(move.split(" ")[1]));
    return phaseChoices(rules.phases, places, null, (place) => play(`choose ${place}`));
  }
  const buttons = legal.map((move) => {
    const [verb, what, index, end] = move.split(" ");
    const meld = position.melds[Number(index)];
    /** @type {Record<string, () => import("../core/dom.js").Child>} */
    const labels = {
      draw: () => say("page.retry.draw"),
      take: () => say("page.retry.take", { card: objectOf(position.discard ?? "") }),
      open: () => [say("page.open"), h("span.groups", null, groupsIn(move))],
      hit: () =>
        what === card && [
          end
            ? say("page.wild_as", { number: end === "low" ? meld.low - 1 : meld.high + 1 })
            : say("page.retry.hit"),
          meldRow(meld),
        ],
      discard: () => what === card && say("page.discard"),
      skip: () => card === "S" && say("page.skip_seat", { name: players[Number(what)] }),
    };
    const label = labels[verb]();
    return label && button("plain", label, () => play(move), { key: move });
  });
  const mayPick = position.stage === "play" && legal.some((move) => !move.startsWith("open"));
  return h(
    "div.retry-moves",
    null,
    mayPick && !card && h("p.aside", null, say("page.retry.pick")),
    buttons,
  );
}

/** @param {string} opening */
function groupsIn(opening) {
  return opening.split("/").map((group) => cardRow(group.match(/[A-Z]\d*/g) ?? []));
}
