/** The detailed result of a round: each player's remaining cards, points and groups. */
/** @import {LoggedEvent, Meld, RoundResult, Rules, Table, TableEvent} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { avatar } from "../parts/avatar.js";
import { cardPips, cardRow, meldRow } from "../parts/card.js";
import { nameTag } from "../parts/controls.js";
import { eventSentence, wasPlayedBy } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { progressName } from "../parts/phase.js";

const STEPS = { take: ["take"], open: ["open"], hit: ["hit"], discard: ["discard", "skip"] };

/**
 * Return a turn as one line with miniature cards, like "took 7, hit 7 8, discarded 3".
 * @param {LoggedEvent[]} turn
 * @param {string[]} names
 * @param {Meld[]} melds
 */
function turnLine(turn, names, melds) {
  const steps = Object.entries(STEPS).map(([verb, kinds]) => {
    const done = turn.filter(({ kind }) => kinds.includes(kind));
    const pips = verb !== "open" && done.flatMap(({ cards, wilds }) => cardPips(cards, wilds));
    return done.length > 0 && h("span", null, say(`page.did.${verb}`), pips);
  });
  const inWords = turn.map((event) => eventSentence(event, names, melds)).join(" ");
  return h("p.turn-line", inWords ? { role: "img", "aria-label": inWords } : null, steps);
}

/**
 * Return the groups of each player who opened, with a ring round those that the last turn laid or
 * added to.
 * @param {string[]} names
 * @param {number[]} openers
 * @param {Meld[]} melds
 * @param {TableEvent[]} turn
 */
function finalGroups(names, openers, melds, turn) {
  const rows = [...openers]
    .sort((a, b) => a - b)
    .map((seat) => {
      const groups = melds.map((meld, index) => {
        const touched = turn.some((event) =>
          event.kind === "open"
            ? event.seat === seat
            : event.kind === "hit" && event.target === index,
        );
        return meld.owner === seat && h("span", { class: { touched } }, meldRow(meld));
      });
      return h("li", null, nameTag(names[seat]), h("div.groups", null, groups));
    });
  return rows.length > 0 && h("ul.final-groups", { "aria-label": say("page.final_groups") }, rows);
}

/**
 * Return a round's detailed result: who went out and how, the cards left in each hand, who
 * advances, and the groups on the table.
 * @param {Table} table
 * @param {RoundResult} result
 */
export function ledger({ seats, scored, status, rules }, result) {
  const { out, openers, hands, melds, before, after, stalled } = result;
  const names = seats.map(({ name }) => name);
  const turn = stalled ? [] : result.last_turn;
  const closer = turn[0]?.seat;
  const rows = names.map((name, seat) => {
    if (!wasPlayedBy(result, seat)) return null;
    const isFurther = after[seat].completed.length > before[seat].completed.length;
    const advances = isFurther && (status === "playing" || openers.includes(seat));
    const cost = after[seat].points - before[seat].points;
    return h(
      "li",
      null,
      h("span.named", null, avatar(seats[seat]), nameTag(name)),
      h(
        "span.verdict",
        { class: { advances } },
        advances && icon("up"),
        verdict(result, seat, rules, status === "playing"),
      ),
      seat === out
        ? h("span.went-out", null, icon("check"), say("page.result.out"))
        : cardRow(hands[seat]),
      scored &&
        !result.tie_break &&
        h("span.cost", null, say("page.result.points", { cost, total: after[seat].points })),
      seat === closer && turnLine(turn, names, melds),
    );
  });
  if (closer !== undefined) rows.unshift(...rows.splice(closer, 1));
  return [h("ul.results", null, rows), finalGroups(names, openers, melds, turn)];
}

/**
 * Return in a few words what a round did for a seat's progress, such as advancing it a phase.
 * @param {RoundResult} result
 * @param {number} seat
 * @param {Rules} rules
 * @param {boolean} goesOn Whether the game continues after this round.
 */
export function verdict({ goals, openers, before, after, tie_break }, seat, rules, goesOn) {
  const [was, now, number] = [before[seat], after[seat], goals[seat] ?? 0];
  const key = `page.result.${openers.includes(seat) ? "opened" : "not_opened"}`;
  if (tie_break || rules.phases.length === 1) return say(`${key}.lone`);
  const tried = say(key, { number });
  if (rules.phase_order === "any") {
    const done = now.completed[was.completed.length];
    const outcome = done ? say("page.result.completed", { number: done }) : number && tried;
    const count = { done: now.completed.length, all: rules.phases.length };
    return outcome
      ? `${outcome} · ${say("page.completed.brief", count)}`
      : progressName(now, rules);
  }
  if (goesOn && now.phase > was.phase) return say("page.result.advances", { number: now.phase });
  return goesOn && !openers.includes(seat) ? say("page.result.stays", { number }) : tried;
}
