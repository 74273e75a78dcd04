/** A score pad on the big screen. */
/** @import {Pad} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { endedPad } from "../pad/ending.js";
import { Entry } from "../pad/entry.js";
import { playerList } from "../pad/players.js";
import { podium } from "../parts/podium.js";
import { runnersOf } from "../parts/track.js";
import { screenHead } from "./head.js";

/** @param {Pad} pad */
export function padView(pad) {
  const { order, players, standings, rules, winner, ended, next_round: number } = pad;
  if (winner !== null || ended)
    return h(
      "main.screen-ending",
      null,
      h("h1.unseen", null, say("page.game_over")),
      podium(endedPad(pad)),
    );
  const standing = players.map(({ name, look }, seat) => ({ ...standings[seat], name, look }));
  const columns = [2, 4].includes(order.length) || innerWidth < innerHeight ? 2 : 3;
  return h(
    "main.screen-pad",
    { style: { "--columns": columns }, class: { crowded: order.length > 6 } },
    screenHead(
      [say("page.round_n", { number }), ""],
      pad.code,
      runnersOf(pad, standing, order),
      rules,
    ),
    playerList(pad, new Entry(), null),
  );
}
