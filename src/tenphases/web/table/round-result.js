/** @import {RoundResult, Rules, Table} from "../types.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { wasPlayedBy } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { progressName } from "../parts/phase.js";
import { cache } from "../phone/cache.js";
import { lookBackButton } from "./menu.js";
import { finalGroups, turnLine } from "./round-end.js";

/** @param {Table} table */
export function resultTitle({ seats, winner, roster, last_round: result }) {
  if (winner !== null) return say("page.wins", { name: seats[winner].name });
  const { round: number = 0, out = null } = result ?? {};
  if (out === null) return say("page.round_over", { number });
  // Whoever is absent now had left the end of that round to a bot.
  const { name, has_left, person } = seats[out];
  const wasBot = (has_left || person !== null) && roster.absent.includes(out);
  return say("page.round_won", { number, name: wasBot ? say("page.bot_of", { name }) : name });
}

/** @param {Table} table */
export function nextRoundButton(table) {
  const props = { key: "next", "data-first-focus": true };
  return button("primary", say("page.next_round"), () => dismiss(table), props);
}

/** @param {Table} table Whether its last round's result is still to be dismissed here. */
export function isUnread({ code, status, last_round: result }) {
  return status === "playing" && (result?.round ?? 0) > (cache.get(code).seen ?? Infinity);
}

/** @param {Table} table */
function dismiss({ code, last_round: result }) {
  cache.update(code, { seen: result?.round });
}

/**
 * The last round's result, until this browser's player has dismissed it.
 * @param {Table} table
 * @param {import("./last-table.js").LastTable} lastTable
 * @param {import("../core/dom.js").Child} clock Shown if the player's next turn is running.
 */
export function resultSheet(table, lastTable, clock) {
  const { seats, last_round: result } = table;
  if (!result || !isUnread(table) || lastTable.isPausing || lastTable.isResultAside) return null;
  const tied = seats.filter(({ playing }) => playing).map(({ name }) => name);
  const putAside = () => Object.assign(lastTable, { isResultAside: true });
  return {
    title: resultTitle(table),
    body: [
      table.tie_break && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
      roundResult(table, result),
      lookBackButton(table),
    ],
    actions: [clock, button("plain", say("page.see_table"), putAside), nextRoundButton(table)],
    onclose: () => dismiss(table),
  };
}

/**
 * Who went out and how, the hands left, and who advances.
 * @param {Table} table
 * @param {RoundResult} result
 */
export function roundResult({ seats, scored, status, rules }, result) {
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
      h("span.named", null, emblem(seats[seat].look), nameTag(name)),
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
  return [
    stalled && h("p.callout", null, say("rules.stalled")),
    h("ul.results", null, rows),
    finalGroups(names, openers, melds, turn),
  ];
}

/**
 * @param {RoundResult} result
 * @param {number} seat
 * @param {Rules} rules
 * @param {boolean} goesOn
 */
function verdict({ goals, openers, before, after, tie_break }, seat, rules, goesOn) {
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
