/**
 * Controls for editing a list of phases, group by group. They allow any group: the backend rejects
 * the phases that cannot be played.
 */
/** @import {Group} from "./phase.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { KINDS, MOST_GROUPS, MOST_PHASES } from "../engine.js";
import { button, select } from "./controls.js";
import { icon, iconButton } from "./icons.js";
import { groupsOf, phaseExample, phaseName, phaseOf } from "./phase.js";

/**
 * Return the controls that add, change and remove a list's phases.
 * @param {string[]} phases Changed in place.
 */
export function phasePickers(phases) {
  const items = phases.map((phase, place) => {
    const change = (/** @type {Group[]} */ groups) =>
      phases.splice(place, 1, ...(groups.length ? [phaseOf(groups)] : []));
    const groups = groupsOf(phase);
    const number = place + 1;
    const grow = () => change([...groups, ...groupsOf("set2")]);
    return h(
      "li",
      null,
      h("span.phase-badge", null, number),
      phaseExample(phase),
      iconButton("close", say("page.remove_phase", { number }), () => change([])),
      h("div.pickers", null, groupPickers(groups, number, change)),
      iconButton("plus", say("page.add_group", { number }), grow, {
        disabled: groups.length >= MOST_GROUPS,
      }),
    );
  });
  return [
    h("ol.phase-editor", null, items),
    button("plain", [icon("plus"), say("page.add_phase")], () => phases.push("set3"), {
      key: "add",
      disabled: phases.length >= MOST_PHASES,
    }),
  ];
}

/**
 * @param {Group[]} groups
 * @param {number} number
 * @param {(groups: Group[]) => unknown} change
 */
function groupPickers(groups, number, change) {
  /** @type {[string, string][]} */
  const options = Object.entries(KINDS).flatMap(([kind, { sizes }]) =>
    sizes.map((size) => /** @type {[string, string]} */ ([kind + size, phaseName(kind + size)])),
  );
  return groups.map((group, index) => {
    const label = say("page.group_of_phase", { group: index + 1, number });
    const choose = (/** @type {string} */ value) =>
      change(groups.flatMap((each) => (each !== group ? each : value ? groupsOf(value) : [])));
    const chosen = phaseOf([group]);
    return h(
      "span",
      { style: { "--letters": phaseName(chosen).length } },
      select(label, [...options, ["", say("page.remove_group")]], chosen, choose),
    );
  });
}
