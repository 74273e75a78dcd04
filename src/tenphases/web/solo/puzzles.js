/** Puzzles made from the player's own mistakes on earlier days. */
import { call, isPassing } from "../core/api.js";
import { dayAfter, today } from "../core/days.js";
import { backOneSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { openDecision } from "../lookback/retry.js";
import { button } from "../parts/controls.js";
import { duePuzzles, putOff } from "./reviews.js";

/**
 * Open the oldest puzzle that is due. Only the first answer can solve it, since a wrong answer
 * reveals the solution; the puzzle then comes back the next day.
 */
export async function showPuzzle() {
  const [kept] = duePuzzles();
  if (!kept) return;
  const { puzzle } = kept;
  /** @type {boolean | null} */
  let isSolved = null;
  /** @param {string[]} moves */
  const ask = async (moves) => {
    const now = await call("try_puzzle", { puzzle, moves }).catch((error) => {
      // One that cannot be opened must not stand in the way of the others.
      if (!moves.length && !isPassing(error)) putOff(kept, dayAfter(today()));
      throw error;
    });
    if (now.outcome && isSolved === null) {
      isSolved = now.outcome === "best";
      putOff(kept, isSolved ? null : dayAfter(today()));
    }
    return now;
  };
  const next = () => {
    backOneSheet();
    return showPuzzle();
  };
  await openDecision({
    title: say("page.puzzle"),
    table: puzzle,
    ask,
    note: () => say(`page.puzzle.${isSolved === null ? "about" : isSolved ? "solved" : "returns"}`),
    done: () =>
      button("primary", say(duePuzzles().length ? "page.puzzle.next" : "page.done"), next, {
        "data-first-focus": true,
      }),
  });
}
