/** @import {About, CheckedRules, Rules} from "../types.js" */
import { about, call } from "../core/api.js";
import { h } from "../core/dom.js";
import { backOneSheet, leaveIfSure, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { SWITCHES } from "../engine.js";
import { CardPointsEditor } from "./card-points.js";
import { button, segments, toggle } from "./controls.js";
import { guideTo } from "./guide.js";
import { ListEditor } from "./list-editor.js";

/**
 * @param {Rules} rules
 * @param {number} players
 * @param {(rules: Rules) => unknown} save
 */
export async function editRules(rules, players, save) {
  // Rules that this browser kept from an earlier release lack the newer switches.
  const [known, checked] = await Promise.all([about(), call("check_rules", { rules })]);
  const editor = new RulesEditor(checked, known, players);
  const finish = async () => {
    if (editor.isScored) editor.points.check();
    await editor.lists.remember();
    await save((await call("check_rules", { rules: editor.rules })).rules);
    backOneSheet();
  };
  openSheet(() => ({
    title: say("page.table_rules"),
    body: editor.view(),
    actions: button("primary", say("page.save"), finish),
    onclose: () => leaveIfSure(editor.isChanged),
  }));
}

class RulesEditor {
  /** The backend's latest answer about the rule switches being edited. @type {CheckedRules} */
  #checked;
  #first;

  /**
   * @param {CheckedRules} checked
   * @param {About} known
   * @param {number} players
   */
  constructor(checked, known, players) {
    const { phases, card_points, ...switches } = checked.rules;
    /** @type {Record<string, any>} */
    this.switches = switches;
    this.presets = known.presets;
    this.lists = new ListEditor(phases, known, players);
    this.points = new CardPointsEditor(card_points, known.presets[switches.preset].card_points);
    this.#checked = checked;
    this.#first = JSON.stringify(this.rules);
  }

  get rules() {
    return { ...this.switches, phases: this.lists.phases, card_points: this.points.values };
  }

  get isScored() {
    return this.#checked.scored;
  }

  get isChanged() {
    return this.lists.isEdited || JSON.stringify(this.rules) !== this.#first;
  }

  view() {
    const { switches, presets } = this;
    this.#checked = guideTo(switches).checked ?? this.#checked;
    /** @type {[string, string][]} */
    const names = Object.keys(presets).map((name) => [name, say(`page.preset.${name}`)]);
    const { phase_order, ...others } = SWITCHES;
    return [
      this.lists.view(switches.always_advance),
      h("h3.fine-print", null, say("page.fine_print")),
      segments(say("page.preset"), names, switches.preset, (name) => {
        const { phases, card_points, ...usual } = presets[name];
        this.switches = { ...usual, phase_order: switches.phase_order };
      }),
      Object.keys(others).map((name) => [
        this.#switch(name),
        name === "winner" && [
          h("p.aside", { key: "wins" }, say(this.#checked.who_wins)),
          this.isScored && this.points.view(),
        ],
      ]),
      this.#switch("phase_order"),
    ];
  }

  /** @param {string} name */
  #switch(name) {
    const [label, values, value] = [say(`switch.${name}`), SWITCHES[name], this.switches[name]];
    const set = (/** @type {unknown} */ chosen) => Object.assign(this.switches, { [name]: chosen });
    if (!values) return toggle(label, value, set);
    /** @type {[string, string][]} */
    const options = values.map((each) => [each, say(`switch.${name}.${each}`)]);
    const isIdle = this.#checked.overridden.includes(name);
    return h(
      "div.switch",
      { key: name, class: { stacked: values.length > 2, idle: isIdle } },
      segments(label, options, isIdle ? null : value, isIdle ? null : set),
    );
  }
}
