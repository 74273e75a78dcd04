/** The view of a score pad whose game is over, whether it was won or ended early. */
/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { circleButton } from "../circle/from-game.js";
import { backend } from "../core/backend.js";
import { navigate } from "../core/navigation.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { podium } from "../parts/podium.js";
import { greyedOutIf, offlineNote } from "./greyed-out.js";
import { notesOn } from "./players.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function padEnding(page, pad) {
  const again = say(pad.next_pad ? "page.join_rematch" : "page.rematch");
  const mayEnd = pad.powers.includes("end");
  const resume = () => page.call(mayEnd ? "resume_pad" : "restore_pad", {});
  const actions = [
    (pad.keeper || pad.next_pad) && button("primary", again, () => playAgain(page, pad)),
    (mayEnd || pad.powers.includes("restore")) &&
      pad.ended &&
      !pad.next_pad &&
      button("plain", say("page.resume_game"), resume, { key: "resume" }),
    circleButton(pad, pad.keeper ? () => nameCircle(page, pad) : null),
  ];
  const isGreyed = page.isOffline && actions.some(Boolean);
  const note = isGreyed && offlineNote();
  return podium(endedPad(pad), greyedOutIf(isGreyed, actions), note);
}

/**
 * @param {Pad} pad
 * @returns {import("../parts/podium.js").EndedGame}
 */
export function endedPad(pad) {
  const players = pad.players.map((player, seat) => {
    const { name, look } = player;
    return { ...pad.standings[seat], name, look, note: notesOn(player).join(" · ") };
  });
  const tieBreak = pad.rounds.some((each) => each.tie_break && !each.ignored);
  return { ...pad, players, tieBreak };
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
async function playAgain(page, pad) {
  const code = pad.keeper ? (await page.call("next_pad", {})).code : pad.next_pad;
  if (code) navigate(`/p/${code}`);
}

/**
 * Ask the scorekeeper which player they are, if any, and then make a named circle of the pad's
 * players.
 * @param {PadPage} page
 * @param {Pad} pad
 */
async function nameCircle(page, { players, order }) {
  const choices = [...order, null].map((seat) => ({
    label: seat === null ? say("page.pad.which.none") : nameTag(players[seat].name),
    value: { seat },
    style: "plain",
  }));
  // On one device everyone is here, and a player of no game would only clutter the tally.
  const chosen = backend.reachesOtherDevices
    ? await ask(say("page.claim.which"), choices)
    : { seat: order[0] };
  return chosen && page.call("make_circle_of_pad", chosen);
}

/**
 * Return whether a pad is no longer in play: it was won, ended early, or followed by a rematch.
 * @param {Pad} pad
 */
export function isPadOver({ winner, ended, next_pad }) {
  return winner !== null || ended || next_pad !== null;
}
