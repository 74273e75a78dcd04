/** A game's row in a list: its players, its state and the day of its last move. */
/** @import {GameSummary} from "../types.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { language, listOf, say } from "../core/words.js";
import { heldIn, isOver, ownCircle } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";
import { soloTitle } from "../solo/starting.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/**
 * Return a button that summarizes a game and opens it.
 * @param {{kind: string, code: string, names: string[]}} known
 * @param {GameSummary | undefined} game Undefined until the backend has answered.
 * @param {number[]} seats The seats that this device holds in the game.
 * @param {string} [note] Extra text to show, such as the name of the game's circle.
 */
export function gameButton({ kind, code, names }, game, seats, note) {
  const isMyTurn = seats.includes(game?.turn ?? -1);
  const day = game && dayOf(1000 * game.moved_at);
  const hasUnsent = backend.reachesOtherDevices && unsent.get("rounds", code) !== null;
  const words = h(
    "span",
    null,
    h("b", null, game?.solo ? soloTitle(game.solo) : listOf(names)),
    game && h("small.state", { class: { mine: isMyTurn } }, stateOf(game, seats)),
    game && headStartNote(game),
    hasUnsent && h("small.note", null, say("page.pad.has_unsent")),
    h("small", null, [note, game && progressOf(game), day].filter(Boolean).join(" · ")),
  );
  const isWon = seats.includes(game?.winning_seat ?? -1) && !game?.won_by_bot;
  const picture = kind === "pad" ? "pad" : isWon ? "trophy" : "cards";
  const circle = ownCircle(game?.circle_id ?? "");
  const isScreen = heldIn(circle).some(({ person }) => person.id === circle?.screen);
  const isShown = isScreen && kind === "table" && !seats.length && game && !isOver(game);
  const open = () => navigate(`/${kind[0]}/${code}${isShown ? "/screen" : ""}`);
  return button("plain", [icon(picture), words], open, {
    class: { door: true },
    "data-code": code,
  });
}

/**
 * @param {GameSummary} game
 * @param {number[]} seats
 */
function stateOf(game, seats) {
  const { kind, status, players, turn, winning_seat: winner } = game;
  if (winner !== null) {
    const { name } = players[winner];
    return say(game.assisted ? "page.game.won_assisted" : "page.game.won", {
      name: game.won_by_bot ? say("page.bot_of", { name }) : name,
    });
  }
  if (status === "lobby") return say("page.game.lobby");
  if (status === "abandoned") return say("page.game.ended");
  if (kind === "pad" || turn === null) return say("page.door.pad");
  const { name } = players[turn];
  if (!seats.includes(turn)) return say("page.turn_of", { name });
  return seats.length > 1 ? say("page.turn_for", { name }) : say("page.your_turn");
}

/** @param {GameSummary} game */
function headStartNote({ players }) {
  const starts = players
    .filter((player) => player.head_start)
    .map(({ name, head_start }) => `${name}\u00a0+${head_start}`);
  return (
    starts.length > 0 &&
    h("small", null, say("page.game.head_starts", { names: starts.join(", ") }))
  );
}

/**
 * Return how far a game has got: its round and its leader's phase, or once finished, its rounds.
 * @param {GameSummary} game
 */
function progressOf({ status, players, round, phases }) {
  if (status === "finished") return say("page.game.rounds", { count: round });
  const done = Math.max(...players.map((player) => player.done));
  return (
    status === "playing" &&
    say("page.game.progress", { round, phase: Math.min(done + 1, phases), phases })
  );
}

/** @param {number} time */
export function dayOf(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = date.toLocaleDateString(language, { day: "numeric", month: "short", year });
  return day.replaceAll(" ", "\u00a0");
}
