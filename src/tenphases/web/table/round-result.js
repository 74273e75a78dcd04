/**
 * The sheet shown after a round: everyone's progress, the player's own result, and on request the
 * details.
 */
/** @import {Child} from "../core/dom.js" */
/** @import {Runner} from "../parts/track.js" */
/** @import {RoundResult, Table} from "../types.js" */
/** @import {LastTable} from "./last-table.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { button, nameTag } from "../parts/controls.js";
import { wasPlayedBy } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { phaseSlots } from "../parts/phase.js";
import { hasRace, lanes } from "../parts/track.js";
import { lookBackButton } from "./buttons.js";
import { ledger, verdict } from "./ledger.js";
import { tableRunners } from "./race.js";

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

/**
 * @param {Table} table
 * @param {LastTable} lastTable
 */
export function nextRoundButton(table, lastTable) {
  const props = { key: "next", "data-first-focus": true };
  return button("primary", say("page.next_round"), () => lastTable.dismiss(table), props);
}

/**
 * Return the sheet with the last round's result, or null if it is not due, hidden or dismissed.
 * @param {Table} table
 * @param {LastTable} lastTable
 * @param {number[]} own This device's seats.
 * @param {Child} clock The turn timer, shown if the player's next turn has already begun.
 */
export function resultSheet(table, lastTable, own, clock) {
  const { last_round: result } = table;
  if (!result || !lastTable.isResultDue(table) || lastTable.isResultAside) return null;
  const putAside = () => Object.assign(lastTable, { isResultAside: true });
  const ownResults = own
    .filter((seat) => wasPlayedBy(result, seat) || table.seats[seat].playing)
    .map((seat) => ownResult(table, result, seat, own.length > 1));
  return {
    title: resultTitle(table),
    body: [
      h(
        "div.round-result",
        { onpointerdown: skipMotion },
        raceAfter(table, result, own),
        ownResults,
      ),
      h(
        "details.ledger",
        null,
        h("summary", null, say("page.ledger")),
        h("div.stack", null, ledger(table, result), lookBackButton(table)),
      ),
    ],
    actions: [
      clock,
      button("plain", say("page.see_table"), putAside),
      nextRoundButton(table, lastTable),
    ],
    onclose: () => lastTable.dismiss(table),
  };
}

/**
 * Return the race lanes that show how the round moved the players, below a note of any tie or
 * stall.
 * @param {Table} table
 * @param {RoundResult} result
 * @param {number[]} [own]
 */
export function raceAfter(table, result, own) {
  const { seats, rules, scored, tie_break } = table;
  const tied = seats.filter(({ playing }) => playing).map(({ name }) => name);
  /** @type {Runner[]} */
  const runners = tableRunners(table, own).map((runner) => {
    const { seat } = runner;
    if (!wasPlayedBy(result, seat)) return runner;
    const [{ completed, points: had }, { points }] = [result.before[seat], result.after[seat]];
    const score = scored && say("page.result.points", { cost: points - had, total: points });
    const words = [verdict(result, seat, rules, true), score].filter(Boolean).join(", ");
    return { ...runner, was: completed.length, cost: scored ? points - had : undefined, words };
  });
  return [
    result.stalled && h("p.callout", null, say("rules.stalled")),
    tie_break && h("p.callout", null, say("page.tied", { names: listOf(tied) })),
    (hasRace(rules) || scored) && lanes(runners, rules),
  ];
}

/**
 * Return the round's result for one of this device's seats, and its next phase drawn as card slots.
 * @param {Table} table
 * @param {RoundResult} result
 * @param {number} seat
 * @param {boolean} isNamed
 */
function ownResult({ seats, rules }, result, seat, isNamed) {
  const { name, playing, goal, left } = seats[seat];
  const [tried, opened] = [result.goals[seat], result.openers.includes(seat)];
  const key = `page.own_result.${opened ? "opened" : "not_opened"}`;
  const outcome = tried && !result.tie_break && say(key, { number: tried });
  const next = goal === tried ? "again" : left.length === 1 ? "last" : "next";
  return h(
    "section.own-result",
    { key: seat, class: { opened } },
    (outcome || isNamed) &&
      h("h3", null, isNamed && nameTag(name), opened && icon("check"), h("span", null, outcome)),
    playing &&
      (goal === null
        ? h("p", null, say("page.own_result.choose"))
        : [
            h("p", null, say(`page.own_result.${next}`, { number: goal })),
            h("div.groups", null, phaseSlots(rules.phases[goal - 1])),
          ]),
  );
}

/** @param {Event} event */
function skipMotion({ currentTarget }) {
  const moment = /** @type {HTMLElement} */ (currentTarget);
  for (const motion of moment.getAnimations({ subtree: true })) motion.finish();
}
