/** @import {RoundResult, Table} from "../types.js" */
/** @import {Sitting} from "./sitting.js" */
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { listOf, say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { lookBackButton } from "./menu.js";

/**
 * The last round's summary, until this browser's player has dismissed it.
 * @param {Sitting} sitting
 * @param {Table} table
 */
export function summarySheet({ code }, table) {
  const result = table.last_round;
  if (table.status !== "playing" || !result || result.round <= (tables.get(code).seen ?? 0))
    return null;
  const { round: number, out } = result;
  const goOn = () => tables.update(code, { seen: result.round });
  const tied = table.seats.filter(({ playing }) => playing).map(({ name }) => name);
  return {
    title:
      out === null
        ? say("page.round_over", { number })
        : say("page.round_won", { number, name: table.seats[out].name }),
    body: [
      roundResult(table, result),
      table.tie_break && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
    ],
    actions: [
      lookBackButton(table),
      button("primary", say("page.next_round"), goOn, { key: "next", "data-first-focus": true }),
    ],
    onclose: goOn,
  };
}

/**
 * Who went out, the hands left, and who advances.
 * @param {Table} table
 * @param {RoundResult} result
 */
export function roundResult({ seats, scored }, { out, openers, hands, before, after, stalled }) {
  const rows = seats.map(({ name }, seat) => {
    if (!hands[seat].length && seat !== out) return null;
    const advances = after[seat].phase > before[seat].phase;
    const cost = after[seat].points - before[seat].points;
    const stay = openers.includes(seat) ? "page.result.opened" : "page.result.stays";
    const number = after[seat].phase;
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
    );
  });
  if (out !== null) rows.unshift(...rows.splice(out, 1));
  return [stalled && h("p.callout", null, say("rules.stalled")), h("ul.results", null, rows)];
}
