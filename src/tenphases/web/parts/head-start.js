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
 * @property {number} value In phases.
 * @property {Rules} rules
 * @property {number} players How many play.
 * @property {(phases: number) => Promise<unknown>} onchange
 * @property {() => Promise<Member | null>} [advice] The person, as their circle sees them.
 * @property {string | false} [warning] Shown at the top of the sheet.
 * @property {string | null} [level] How well the person plays, if that is known.
 * @property {string | null} [rivalLevel] How well the others do.
 */

/** `LEVEL_PHASES` and a circle's suggestions are for a list of this length. */
const MEASURED_PHASES = 10;

/**
 * Return the button that stands beside a name, or false if the rules allow no head start.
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
 * Return a head start in a few words, or false if there is none.
 * @param {number} phases
 */
export function headStartNote(phases) {
  return phases > 0 && say("page.head_start.note", { count: phases });
}

/**
 * Return the `advice` for that person, which gives null unless a member on this phone can ask.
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
 * @param {string} name
 * @param {{own: string, rival: string}} levels Changed in place.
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
 * @param {"primary" | "plain"} style
 * @param {number} suggested In phases of ten.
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
