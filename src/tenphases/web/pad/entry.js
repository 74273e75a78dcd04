/** @import {Pad, RoundResults} from "../types.js" */
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { backOneSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, textBox } from "../parts/controls.js";
import { icon, iconButton } from "../parts/icons.js";
import { phaseChoices } from "../parts/phase.js";
import { countCards } from "./keypad.js";
import { objectionTo } from "./points.js";

/** @typedef {{opened: boolean, points: string, phase?: number | null, cards?: string[]}} Line */

/** The form for one round's results, while the scorekeeper fills it in. */
export class Entry {
  /** @type {Record<number, Line>} */
  lines = {};
  onchange = () => {};

  /** @param {RoundResults} [written] */
  constructor(written) {
    for (const [seat, result] of written?.results.entries() ?? []) {
      if (!result) continue;
      const { opened, points, phase } = result;
      this.lines[seat] = { opened, phase, points: String(points ?? "") };
    }
  }

  /**
   * @param {number} seat
   * @returns {Line}
   */
  line(seat) {
    return this.lines[seat] ?? { opened: false, points: "" };
  }

  /**
   * @param {number} seat
   * @param {Partial<Line>} changes
   */
  #change(seat, changes) {
    this.lines[seat] = { ...this.line(seat), ...changes };
    this.onchange();
  }

  /**
   * Return the number of the phase that a player attempts, or null if it has yet to be picked.
   * @param {number} seat
   * @param {number[]} choices
   */
  goal(seat, choices) {
    if (choices.length === 1) return choices[0];
    return choices.find((place) => place === this.line(seat).phase) ?? null;
  }

  /**
   * Return the form's contents as a round's results. Throw a `Refusal` if any points are invalid or
   * a required phase is missing.
   * @param {Pad} pad
   * @param {number[]} seats The seats that played the round.
   * @param {boolean} countsPoints
   * @param {(seat: number) => number[]} choicesOf
   * @returns {RoundResults}
   */
  finish(pad, seats, countsPoints, choicesOf) {
    const results = pad.players.map(({ name }, seat) => {
      if (!seats.includes(seat)) return null;
      const { opened, points } = this.line(seat);
      const phase = this.goal(seat, choicesOf(seat));
      if (!phase && pad.rules.always_advance)
        throw new Refusal({ message: say("page.pad.no_phase", { name }) });
      return { opened, points: countsPoints ? handPoints(pad, points, name) : null, phase };
    });
    return { results };
  }

  /**
   * Return a button that shows and changes the phase a player attempts, or false if they have no
   * choice.
   * @param {Pad} pad
   * @param {number} seat
   * @param {number[]} choices
   */
  goalButton(pad, seat, choices) {
    const { name } = pad.players[seat];
    const number = this.goal(seat, choices);
    const words = number ? say("page.phase_n", { number }) : say("page.pad.which_phase");
    const pick = () => this.#askPhase(pad, seat, choices, {});
    const props = { key: "goal", "aria-label": `${name}: ${words}` };
    return choices.length > 1 && button("plain", [words, icon("edit")], pick, props);
  }

  /**
   * Open a sheet that asks which phase a player attempts.
   * @param {Pad} pad
   * @param {number} seat
   * @param {number[]} choices
   * @param {{opened?: boolean}} more Other changes to make to the player's line once a phase is
   *   picked.
   */
  #askPhase({ players, rules }, seat, choices, more) {
    const choose = (/** @type {number} */ phase) => {
      this.#change(seat, { phase, ...more });
      backOneSheet();
    };
    openSheet(() => ({
      title: say("page.pad.phase_of", { name: players[seat].name }),
      body: phaseChoices(rules.phases, choices, this.goal(seat, choices), choose),
    }));
  }

  /**
   * @param {Pad} pad
   * @param {number} seat
   * @param {number[]} choices
   */
  openedButton(pad, seat, choices) {
    const { name } = pad.players[seat];
    const line = this.line(seat);
    const onclick = () =>
      line.opened || this.goal(seat, choices)
        ? this.#change(seat, { opened: !line.opened })
        : this.#askPhase(pad, seat, choices, { opened: true });
    const state = {
      "aria-pressed": line.opened,
      "aria-label": `${name}: ${say("page.pad.opened")}`,
    };
    return h(
      "button.opened-mark",
      { type: "button", ...state, onclick },
      icon("check"),
      say("page.pad.opened"),
    );
  }

  /**
   * @param {Pad} pad
   * @param {number} seat
   */
  pointsBox(pad, seat) {
    const { name } = pad.players[seat];
    const line = this.line(seat);
    const change = (/** @type {string} */ points) => this.#change(seat, { points, cards: [] });
    const label = say("page.pad.points_of", { name });
    return h(
      "div.points-box",
      null,
      textBox(label, line.points, change, { inputmode: "numeric", placeholder: "0", maxlength: 6 }),
      iconButton("cards", say("page.pad.count_cards", { name }), () =>
        countCards(pad, name, line, (counted) => this.#change(seat, counted)),
      ),
    );
  }
}

/**
 * Parse typed points, where a blank means 0. Throw a `Refusal` if `text` is not a whole number.
 * @param {string} text
 * @param {string} name The player's name, for the error message.
 */
export function typedPoints(text, name) {
  const typed = text.replace(/\s/g, "").replace("−", "-");
  if (/^([-+]?\d+)?$/.test(typed)) return Number(typed);
  throw new Refusal({ message: say("page.pad.not_a_number", { name }) });
}

/**
 * Parse a hand's points, and throw a `Refusal` if the server would refuse them. The page checks too
 * because, when offline, the server's refusal would come rounds later.
 * @param {Pad} pad
 * @param {string} text
 * @param {string} name
 */
function handPoints(pad, text, name) {
  const points = typedPoints(text, name);
  const objection = objectionTo(pad, points);
  if (objection) throw new Refusal({ message: `${name}: ${objection}` });
  return points;
}
