/** The list of the rounds entered on a score pad so far. */
/** @import {Pad, RoundResults} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
/** @import {ShownPad} from "./projection.js" */
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { correctRound } from "./correction.js";

/**
 * @param {PadPage} page
 * @param {ShownPad} pad
 */
export function history(page, pad) {
  const isOver = pad.winner !== null || pad.likely?.length;
  const whyNotCounted = say(isOver ? "page.pad.ignored" : "page.pad.waits");
  /** @type {{entry: RoundResults, note?: string | false}[]} */
  const rounds = pad.rounds.map((entry) => ({
    entry,
    note: entry.ignored ? whyNotCounted : entry.tie_break && say("page.tie_break"),
  }));
  for (const { round, entry, objection } of pad.keeper ? page.outbox.shown : []) {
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
 * Return a panel of the rounds that were entered on this device but not saved before someone else
 * became the scorekeeper, or false if there are none.
 * @param {PadPage} page
 * @param {ShownPad} pad
 */
export function strandedRounds({ outbox, nextRound }, pad) {
  const items = outbox.stranded.flatMap(({ round, entry }, place) => {
    const drop = async () => {
      const title = say("page.pad.remove.ask", { number: round });
      if (await confirmed(title, say("page.delete"))) outbox.dropStranded(place);
    };
    /**
     * @param {string} key
     * @param {number} number
     */
    const offer = (key, number) =>
      button(
        "plain",
        say(`page.pad.stranded.${key}`, { number }),
        () => {
          outbox.dropStranded(place);
          return outbox.put(number, entry);
        },
        { key },
      );
    const stored = pad.rounds[round - 1];
    // Its answer was lost, or the new keeper has written it already.
    if (stored && `${outcomeOf(stored)}` === `${outcomeOf(entry)}`) return [];
    return h(
      "li",
      { key: `${round} ${place}` },
      h("span.phase-badge", null, round),
      h(
        "div",
        null,
        roundInWords(pad, entry),
        pad.keeper && [stored && offer("replace", round), offer("add", nextRound)],
      ),
      iconButton("close", say("page.pad.remove.ask", { number: round }), drop),
    );
  });
  return (
    items.length > 0 &&
    h(
      "section.panel.stranded",
      { key: "stranded" },
      h("h2", null, say("page.pad.stranded")),
      !pad.keeper && h("p", null, say("page.pad.stranded.about")),
      h("ol.pad-rounds", null, items),
    )
  );
}

/**
 * Return who played a round, who opened and their points, as strings for comparing two rounds.
 * @param {RoundResults} entry
 */
export function outcomeOf({ results }) {
  return results.flatMap((each, seat) =>
    each ? `${seat} ${each.opened} ${each.points ?? 0}` : [],
  );
}

/**
 * @param {Pad} pad
 * @param {RoundResults} entry
 */
export function roundInWords({ players, scored, rules }, { results }) {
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
