/** A pad's game is over: won, or ended early. */
/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { circleButton } from "../circle/from-game.js";
import { backend } from "../core/backend.js";
import { navigate } from "../core/navigation.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { podium } from "../parts/race.js";
import { findSeats } from "../parts/seats.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function padEnding(page, pad) {
  const names = pad.players.map(({ name }) => name);
  const looks = pad.players.map(({ look }) => look);
  const again = say(pad.next_pad ? "page.join_rematch" : "page.rematch");
  const resume = () => page.call("resume_pad", {});
  return podium({ names, looks, ...pad }, [
    (pad.keeper || pad.next_pad) && button("primary", again, () => playAgain(page, pad)),
    pad.keeper &&
      pad.ended &&
      !pad.next_pad &&
      button("plain", say("page.pad.resume"), resume, { key: "resume" }),
    circleButton("pad", pad, pad.keeper ? () => makeCircle(page, pad) : null),
  ]);
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
async function playAgain(page, pad) {
  const code = pad.keeper ? (await page.call("next_pad", {})).code : pad.next_pad;
  if (!code) return;
  await findSeats("pad", code).catch(() => {}); // the pad's own screen tries again
  navigate(`/p/${code}`);
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
async function makeCircle(page, { players, order }) {
  const choices = order.map((value) => ({
    label: nameTag(players[value].name),
    value,
    style: "plain",
  }));
  const title = say("page.claim.which.member");
  const seat = backend.reachesOtherDevices ? await ask(title, choices) : order[0];
  return seat === null ? null : page.call("make_circle_of_pad", { seat });
}
