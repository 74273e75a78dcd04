/** @import {RoundResult, Table} from "../types.js" */
/** @import {RoundEnd} from "./round-end.js" */
import { h } from "../core/dom.js";
import { tables } from "../core/memory.js";
import { redraw } from "../core/redraw.js";
import { listOf, say } from "../core/words.js";
import { cardRow } from "../parts/card.js";
import { button, nameTag } from "../parts/controls.js";
import { latestTurn } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { lookBackButton } from "./menu.js";
import { fetchRoundEnd, finalGroups, turnLine } from "./round-end.js";

/** The last round's summary, until this browser's player has dismissed it. */
export class Summary {
  #round = 0;
  /** @type {RoundEnd | null} Empty while on its way, so that its place is kept. */
  #end = null;

  /** @param {Table} table */
  sheet(table) {
    const { code, status, seats, last_round: result } = table;
    if (status !== "playing" || !result || result.round <= (tables.get(code).seen ?? 0))
      return null;
    const { round: number, out } = result;
    if (number !== this.#round) this.#begin(code, number);
    const goOn = () => tables.update(code, { seen: number });
    const tied = seats.filter(({ playing }) => playing).map(({ name }) => name);
    return {
      title:
        out === null
          ? say("page.round_over", { number })
          : say("page.round_won", { number, name: seats[out].name }),
      body: [
        table.tie_break && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
        roundResult(table, result, this.#end),
      ],
      actions: [
        lookBackButton(table),
        button("primary", say("page.next_round"), goOn, { key: "next", "data-first-focus": true }),
      ],
      onclose: goOn,
    };
  }

  /**
   * @param {string} code
   * @param {number} round
   */
  async #begin(code, round) {
    this.#round = round;
    this.#end = { melds: [], events: [] };
    // The summary is whole without it, so a failure is not worth a notice.
    const end = await fetchRoundEnd(code, round).catch(() => null);
    if (round === this.#round) this.#end = end;
    redraw();
  }
}

/**
 * Who went out and how, the hands left, and who advances.
 * @param {Table} table
 * @param {RoundResult} result
 * @param {RoundEnd | null} end
 */
export function roundResult({ seats, scored, status }, result, end) {
  const { out, openers, hands, before, after, stalled } = result;
  const names = seats.map(({ name }) => name);
  const goesOn = status === "playing";
  const unopened = goesOn ? "page.result.stays" : "page.result.not_opened";
  // With nobody out and no stall, the last opening won the game.
  const closer = stalled ? undefined : (out ?? openers.at(-1));
  const turn = end && closer !== undefined ? latestTurn(end.events, closer) : [];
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
      end && seat === closer && turnLine(turn, names),
    );
  });
  if (closer !== undefined) rows.unshift(...rows.splice(closer, 1));
  return [
    stalled && h("p.callout", null, say("rules.stalled")),
    h("ul.results", null, rows),
    end && finalGroups(names, openers, end.melds, turn),
  ];
}
