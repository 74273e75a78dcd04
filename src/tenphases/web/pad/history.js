/** The rounds written so far, and correcting them. */
/** @import {Pad, RoundResults} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { h } from "../core/dom.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { choicesIn } from "./choices.js";
import { Entry } from "./entry.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function history(page, pad) {
  const whyNotCounted = say(pad.question ? "page.pad.waits" : "page.pad.ignored");
  /** @type {{entry: RoundResults, note?: string | false}[]} */
  const rounds = pad.rounds.map((entry) => ({
    entry,
    note: entry.ignored ? whyNotCounted : entry.tie_break && say("page.tie_break"),
  }));
  for (const { round, entry, objection } of page.outbox.shown) {
    rounds[round - 1] = { entry, note: objection ?? say("page.pad.unsent") };
  }
  const items = rounds.map(({ entry, note }, place) => {
    const number = place + 1;
    const correct = () => correctRound(page, pad, number, entry);
    return h(
      "li",
      { key: number },
      h("span.phase-badge", null, number),
      h("div", null, roundInWords(pad, entry), note && h("small.note", null, note)),
      pad.keeper && iconButton("edit", say("page.pad.correct", { number }), correct),
    );
  });
  return (
    items.length > 0 &&
    h(
      "section.panel",
      { key: "rounds" },
      h("h2", null, say("page.pad.rounds")),
      h("ol.pad-rounds", null, items.reverse()),
    )
  );
}

/**
 * @param {Pad} pad
 * @param {RoundResults} entry
 */
function roundInWords({ players, scored, rules }, { results }) {
  const names = players.flatMap(({ name }, seat) => {
    const number = rules.phase_order === "any" && results[seat]?.phase;
    if (!results[seat]?.opened) return [];
    return number ? say("page.pad.opener", { name, number }) : name;
  });
  const points = players.flatMap(({ name }, seat) =>
    results[seat] ? `${name} +${results[seat].points ?? 0}` : [],
  );
  return [
    names.length
      ? say("page.pad.opened_by", { names: listOf(names) })
      : say("page.pad.nobody_opened"),
    scored && h("small", null, points.join(" · ")),
  ];
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 * @param {number} number
 * @param {RoundResults} written
 * @returns {void}
 */
export function correctRound(page, pad, number, written) {
  const { outbox } = page;
  const entry = new Entry(written);
  const seats = [...written.results.keys()].filter((seat) => written.results[seat]);
  const choicesOf = (/** @type {number} */ seat) => choicesIn(pad, outbox, number, seat);
  const waiting = () => outbox.unsent.find(({ round }) => round === number);
  const save = async () => {
    await outbox.put(number, entry.finish(pad, seats, pad.scored, choicesOf));
    if (!waiting()?.objection) closeSheet();
  };
  const remove = async () => {
    if (!(await confirmed(say("page.pad.remove.ask", { number }), say("page.delete")))) return;
    if (number <= pad.rounds.length) await page.call("remove_round", { n: number });
    outbox.drop(number);
    closeSheet();
  };
  const lines = () =>
    seats.map((seat) => {
      const { name } = pad.players[seat];
      return h(
        "li",
        null,
        nameTag(name),
        entry.goalButton(pad, seat, choicesOf(seat)),
        entry.openedButton(pad, seat, choicesOf(seat)),
        pad.scored && entry.pointsBox(seat, name),
      );
    });
  openSheet(() => ({
    title: say("page.round_n", { number }),
    body: [
      waiting()?.objection && h("p.callout", null, waiting()?.objection),
      h("ul.corrections", null, lines()),
    ],
    actions: [
      number === page.nextRound - 1 && button("danger", say("page.pad.remove"), remove),
      button("primary", say("page.save"), save, { key: "save" }),
    ],
  }));
}
