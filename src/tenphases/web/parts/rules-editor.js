/** @import {About, Rules} from "../types.js" */
/** @import {Group} from "./phase.js" */
import { about, call } from "../core/api.js";
import { h } from "../core/dom.js";
import { backOneSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, segments, select, toggle } from "./controls.js";
import { icon, iconButton } from "./icons.js";
import { groupsOf, phaseName, phaseOf } from "./phase.js";
import { showRules, winnerRule } from "./rules-sheet.js";

const FLAGS = /** @type {const} */ ([
  "first_opener_hits",
  "first_must_open",
  "skips_stack",
  "always_advance",
]);
const CHOICES = {
  winner: ["first_to_open", "first_out", "fewest_points"],
  skip_target: ["any", "next"],
};

/**
 * The rules in two lines, with the ways to read and to change them.
 * @param {Rules} rules
 * @param {((rules: Rules) => unknown) | null} save Null for someone who may not change them.
 */
export function rulesSummary(rules, save) {
  const phases = say("page.phase_count", { count: rules.phases.length });
  return h(
    "div.rules-summary",
    null,
    h("p", null, h("b", null, say(`preset.${rules.preset}`)), ` · ${phases}`),
    h("p.aside", null, say(`rules.${winnerRule(rules)}`)),
    h(
      "div.button-row",
      null,
      button("plain", say("page.read_rules"), () => showRules(rules)),
      save && button("plain", say("page.change_rules"), () => editRules(rules, save)),
    ),
  );
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => unknown} save
 */
async function editRules(rules, save) {
  const editor = new RulesEditor(rules, await about());
  const finish = async () => {
    await save((await call("check_rules", { rules: editor.draft }).catch(inPlainWords)).rules);
    backOneSheet();
  };
  openSheet(() => ({
    title: say("page.table_rules"),
    body: editor.view(),
    actions: button("primary", say("page.save"), finish),
  }));
}

/**
 * The server quotes a phase in the notation, which a player has never seen.
 * @param {import("../core/api.js").Refusal} refusal
 * @returns {never}
 */
function inPlainWords(refusal) {
  const phase = refusal.details?.phase;
  if (phase) refusal.message = refusal.message.replace(phase, phaseName(phase));
  throw refusal;
}

class RulesEditor {
  /**
   * @param {Rules} rules
   * @param {About} known
   */
  constructor(rules, known) {
    this.draft = structuredClone(rules);
    this.known = known;
    const lists = Object.entries(known.phase_lists);
    this.list = lists.find(([, phases]) => `${phases}` === `${rules.phases}`)?.[0] ?? "own";
  }

  view() {
    const { draft, known } = this;
    /** @type {[string, string][]} */
    const presets = Object.keys(known.presets).map((name) => [name, say(`page.preset.${name}`)]);
    /** @type {[string, string][]} */
    const lists = [...Object.keys(known.phase_lists), "own"].map((n) => [n, say(`page.list.${n}`)]);
    const phasesLabel = say("page.rules.phases");
    return [
      segments(say("page.preset"), presets, draft.preset, (name) => {
        this.draft = { ...known.presets[name], phases: draft.phases };
      }),
      h("p.aside", null, say(`preset.${draft.preset}.about`)),
      FLAGS.map((flag) =>
        toggle(say(`switch.${flag}`), draft[flag], (on) => Object.assign(draft, { [flag]: on })),
      ),
      !draft.always_advance && this.choice("winner"),
      this.choice("skip_target"),
      field(
        phasesLabel,
        select(phasesLabel, lists, this.list, (name) => this.chooseList(name)),
      ),
      this.list === "own"
        ? this.ownPhases()
        : h(
            "ol.numbered",
            null,
            draft.phases.map((phase) => h("li", null, phaseName(phase))),
          ),
    ];
  }

  /** @param {keyof typeof CHOICES} name */
  choice(name) {
    const label = say(`switch.${name}`);
    /** @type {[string, string][]} */
    const options = CHOICES[name].map((value) => [value, say(`switch.${name}.${value}`)]);
    const choose = (/** @type {string} */ value) => Object.assign(this.draft, { [name]: value });
    return h("div.stacked", { key: name }, segments(label, options, this.draft[name], choose));
  }

  /** @param {string} name */
  async chooseList(name) {
    this.list = name;
    if (name === "random") this.known = await about();
    this.draft.phases = [...(this.known.phase_lists[name] ?? this.draft.phases)];
  }

  ownPhases() {
    const { phases } = this.draft;
    const items = phases.map((phase, place) => {
      const change = (/** @type {Group[]} */ groups) =>
        phases.splice(place, 1, ...(groups.length ? [phaseOf(groups)] : []));
      return h(
        "li",
        null,
        h("span.phase-badge", null, place + 1),
        groupPickers(phase, place, change),
      );
    });
    return [
      h("ol.phase-editor", null, items),
      button("plain", [icon("plus"), say("page.add_phase")], () => phases.push("set3")),
    ];
  }
}

/**
 * Any group can be picked here: the server says, on saving, whether a phase is allowed.
 * @param {string} phase
 * @param {number} place
 * @param {(groups: Group[]) => unknown} change
 */
function groupPickers(phase, place, change) {
  const groups = groupsOf(phase);
  const number = place + 1;
  /** @type {[string, string][]} */
  const options = ["set", "run", "color"].flatMap((kind) =>
    [2, 3, 4, 5, 6, 7, 8, ...(kind === "set" ? [] : [9, 10])].map(
      (size) => /** @type {[string, string]} */ ([kind + size, phaseName(kind + size)]),
    ),
  );
  const pickers = groups.map((group, index) => {
    const label = say("page.group_of_phase", { group: index + 1, number });
    const choose = (/** @type {string} */ value) =>
      change(groups.flatMap((each) => (each !== group ? each : value ? groupsOf(value) : [])));
    return select(label, [...options, ["", say("page.remove_group")]], phaseOf([group]), choose);
  });
  return [
    h("div.pickers", null, pickers),
    iconButton("plus", say("page.add_group", { number }), () =>
      change([...groups, ...groupsOf("set2")]),
    ),
    iconButton("close", say("page.remove_phase", { number }), () => change([])),
  ];
}
