/**
 * The guided game, a tutorial that turns each position's hint into instructions, one tap at a time.
 */
/** @import {TableClient} from "../table/client.js" */
/** @import {Turn} from "../table/turn.js" */
/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { objectOf } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { phaseExample } from "../parts/phase.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";

/** @param {Table} table */
export function isGuided({ solo }) {
  return solo?.game === "guided";
}

/** @param {Turn} turn */
export function guidance(turn) {
  const { seats, seat, hand, discard } = turn.table;
  const name = seats.find(({ bot }) => bot)?.name ?? "";
  if (!turn.isMine)
    return say(seats[seat ?? 0].opened ? "page.guide.wait_opened" : "page.guide.wait", { name });
  if (!turn.hint) return say("page.your_turn");
  const [verb, ...rest] = turn.hint.move.split(" ");
  const card = turn.advisedCard ?? discard ?? "";
  let step = verb;
  if (turn.card === turn.advisedCard && turn.card) step = verb === "hit" ? "place" : "throw";
  else if (turn.card && turn.advisedCard) step = "not_that";
  else if (verb === "open" && rest.includes("W")) step = "open_wild";
  else if (verb !== "draw" && verb !== "open" && hand.length === 1 && turn.isPlaying) step = "last";
  return say(`page.guide.${step}`, { name, card: card && objectOf(card) });
}

/**
 * Return the guided game's sheet that says which cards to collect, or null. It comes once a round.
 * @param {Table} table
 * @param {number | undefined} seat
 */
export function goalSheet({ code, solo, status, round, seats, rules, last_round }, seat) {
  const { briefed = 0, seen = 0 } = cache.get(code);
  const goal = seats[seat ?? -1]?.goal;
  const isDue = solo?.game === "guided" && status === "playing" && briefed < round;
  if (!isDue || !goal || seen < (last_round?.round ?? 0)) return null;
  const onclose = () => cache.update(code, { briefed: round });
  return {
    title: say("page.guide.goal"),
    body: h(
      "div.guided-goal",
      null,
      last_round?.goals[seat ?? 0] === goal && h("p", null, say("page.guide.again")),
      h("p", null, say(`page.guide.goal.${goal}`)),
      phaseExample(rules.phases[goal - 1]),
    ),
    actions: button("primary", say("page.guide.ok"), onclose, { "data-first-focus": true }),
    onclose,
  };
}

/** @param {TableClient} client */
export function leaveGuidedButton(client) {
  const leave = async () => {
    const about = h("p", null, say("page.guided.leave.about"));
    if (!(await confirmed(say("page.guided.leave.ask"), say("page.guided.leave"), about))) return;
    own.set(`dropped.${client.code}`, true);
    navigate("/");
  };
  return iconButton("close", say("page.guided.leave"), leave);
}
