/** @import {RoundResult, Table} from "../types.js" */
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { listOf, say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { lookBackButton } from "./menu.js";
import { finalGroups, turnLine } from "./round-end.js";

/**
 * The last round's summary, until this browser's player has dismissed it.
 * @param {Table} table
 */
export function summarySheet(table) {
  const { code, status, seats, last_round: result } = table;
  if (status !== "playing" || !result || result.round <= (tables.get(code).seen ?? 0)) return null;
  const { round: number, out } = result;
  const goOn = () => tables.update(code, { seen: number });
  const tied = seats.filter(({ playing }) => playing).map(({ name }) => name);
  return {
    title:
      out === null
        ? say("page.round_over", { number })
        : say("page.round_won", { number, name: seats[out].name }),
    body: [
      table.tie_break && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
      roundResult(table, result),
    ],
    actions: [
      lookBackButton(table),
      button("primary", say("page.next_round"), goOn, { key: "next", "data-first-focus": true }),
    ],
    onclose: goOn,
  };
}

/**
 * Who went out and how, the hands left, and who advances.
 * @param {Table} table
 * @param {RoundResult} result
 */
export function roundResult({ seats, scored, status }, result) {
  const { out, openers, hands, melds, before, after, stalled } = result;
  const names = seats.map(({ name }) => name);
  const goesOn = status === "playing";
  const unopened = goesOn ? "page.result.stays" : "page.result.not_opened";
  const turn = stalled ? [] : result.last_turn;
  const closer = turn[0]?.seat;
  const rows = names.map((name, seat) => {
    if (!hands[seat].length && seat !== out) return null;
    const advances = goesOn && after[seat].phase > before[seat].phase;
    const cost = after[seat].points - before[seat].points;
    const stay = openers.includes(seat) ? "page.result.opened" : unopened;
    const number = (advances ? after : before)[seat].phase;
    return h(
      "li",
      null,
      nameTag(name),
      h(
        "span.verdict",
        { class: { advances } },
        advances && icon("up"),
        say(advances ? "page.result.advances" : stay, { number }),
      ),
      seat === out
        ? h("span.went-out", null, icon("check"), say("page.result.out"))
        : cardRow(hands[seat]),
      scored &&
        h("span.cost", null, say("page.result.points", { cost, total: after[seat].points })),
      seat === closer && turnLine(turn, names),
    );
  });
  if (closer !== undefined) rows.unshift(...rows.splice(closer, 1));
  return [
    stalled && h("p.callout", null, say("rules.stalled")),
    h("ul.results", null, rows),
    finalGroups(names, openers, melds, turn),
  ];
}
