/** Giving someone a head start, at a table or on a pad. */
/** @import {Member, OwnCircle, Rules} from "../types.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { decimal, say } from "../core/words.js";
import { LEVEL_PHASES } from "../engine.js";
import { tokenOfAny } from "../phone/rooms.js";
import { button, field, levelOptions, select } from "./controls.js";
import { phaseChoices } from "./phase.js";

/**
 * @typedef {object} HeadStart
 * @property {string} name
 * @property {number} value The current head start, in phases.
 * @property {Rules} rules
 * @property {number} players The number of players in the game.
 * @property {(phases: number) => Promise<unknown>} onchange
 * @property {() => Promise<Member | null>} [advice] Fetches the person's record in their circle,
 *   which suggests a head start.
 * @property {string | false} [warning] Shown at the top of the sheet.
 * @property {string | null} [level] The bot level at which the person plays, if known.
 * @property {string | null} [rivalLevel] The bot level at which the other players play.
 */

/** The length of the phase list that `LEVEL_PHASES` and a circle's suggested head starts assume. */
const MEASURED_PHASES = 10;

/**
 * Return the button that shows and changes a player's head start, or false if the rules allow none.
 * @param {HeadStart} options
 */
export function headStartButton(options) {
  const { name, value, rules } = options;
  if (!mostHeadStart(rules)) return false;
  const label = `${name}: ${headStartNote(value) || say("page.head_start.none")}`;
  const props = { type: "button", key: "head start", "aria-label": label, title: label };
  return h(
    "button.head-start",
    { ...props, class: { given: value > 0 }, onclick: () => chooseHeadStart(options) },
    h("small", { "data-text": say("page.head_start.short") }),
    h("b", { "data-text": `+${value}` }),
  );
}

/**
 * Return a short label for a head start of `phases` phases, or false if it is 0.
 * @param {number} phases
 */
export function headStartNote(phases) {
  return phases > 0 && say("page.head_start.note", { count: phases });
}

/**
 * Return a `HeadStart.advice` function, which fetches the person's record from their circle. It
 * gives null unless the person is a member and this phone holds some member's token.
 * @param {OwnCircle | null} circle
 * @param {number | null} personId
 * @returns {() => Promise<Member | null>}
 */
export function circleAdvice(circle, personId) {
  return async () => {
    const members = circle?.members.map(({ id }) => id) ?? [];
    const token = tokenOfAny(circle, members);
    if (!circle || !token || personId === null || !members.includes(personId)) return null;
    const view = await call("show_circle", { code: circle.id, start: 0 }, token).catch(() => {});
    return view?.members.find(({ id }) => id === personId) ?? null;
  };
}

/** @param {Rules} rules */
export function mostHeadStart({ always_advance, phases }) {
  return always_advance ? 0 : phases.length - 1;
}

/** @param {HeadStart} options */
function chooseHeadStart(options) {
  const { name, value, rules, players, onchange, advice, warning, level, rivalLevel } = options;
  const levels = { own: level ?? "beginner", rival: rivalLevel ?? "normal" };
  /** @type {Member | null} */
  let member = null;
  let isChosen = false;
  advice?.().then((found) => {
    member = found;
    redraw();
  });
  const choose = async (/** @type {number} */ phases) => {
    await onchange(phases);
    isChosen = true;
  };
  const places = rules.phases.map((_, place) => place + 1);
  const about = rules.phase_order === "any" ? "page.head_start.about.any" : "page.head_start.about";
  openSheet(() => {
    if (isChosen) return null;
    return {
      title: say("page.head_start.title", { name }),
      body: [
        warning && h("p.callout", null, warning),
        h("p.aside", null, say(about, { name })),
        levelSuggestion(name, levels, rules, players, choose),
        phaseChoices(rules.phases, places, value + 1, (place) => choose(place - 1)),
      ],
      // Not above the list, which would move under a finger when the circle answers.
      actions: member && circleSuggestion(member, rules, choose),
    };
  });
}

/**
 * @param {Member} member
 * @param {Rules} rules
 * @param {(phases: number) => Promise<void>} choose
 */
function circleSuggestion({ suggested_head_start, wins, games, expected_wins }, rules, choose) {
  if (suggested_head_start === null) return false;
  const results = { wins, games, expected: decimal(expected_wins) };
  return h(
    "div.head-start-advice",
    null,
    h("p.aside", null, say("page.head_start.results", results)),
    suggestionButton("primary", suggested_head_start, rules, choose),
  );
}

/**
 * Return a collapsible section that suggests a head start from how well the person and their rivals
 * play.
 * @param {string} name
 * @param {{own: string, rival: string}} levels The two chosen bot levels. Changed in place.
 * @param {Rules} rules
 * @param {number} players
 * @param {(phases: number) => Promise<void>} choose
 */
function levelSuggestion(name, levels, rules, players, choose) {
  const options = levelOptions();
  const picker = (/** @type {string} */ label, /** @type {"own" | "rival"} */ whose) =>
    field(
      label,
      select(label, options, levels[whose], (level) => Object.assign(levels, { [whose]: level })),
    );
  const gap = Math.max(LEVEL_PHASES[levels.own] - LEVEL_PHASES[levels.rival], 0);
  return h(
    "details.head-start-levels",
    null,
    h("summary", null, say("page.head_start.unsure")),
    h(
      "div",
      null,
      picker(say("page.head_start.level", { name }), "own"),
      picker(say(players > 2 ? "page.head_start.rivals" : "page.head_start.rival"), "rival"),
      suggestionButton("plain", gap, rules, choose),
    ),
  );
}

/**
 * Return a button that gives the suggested head start, scaled to the game's number of phases.
 * @param {"primary" | "plain"} style
 * @param {number} suggested The head start for a game of ten phases.
 * @param {Rules} rules
 * @param {(phases: number) => Promise<void>} choose
 */
function suggestionButton(style, suggested, rules, choose) {
  const scaled = Math.round((suggested * rules.phases.length) / MEASURED_PHASES);
  const phases = Math.min(scaled, mostHeadStart(rules));
  const label = say(phases ? "page.head_start.give" : "page.head_start.give_none", {
    count: phases,
  });
  return button(style, label, () => choose(phases));
}
