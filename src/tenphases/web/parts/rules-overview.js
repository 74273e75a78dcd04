/** @import {Rules} from "../types.js" */

import { h } from "../core/dom.js";
import { lazily } from "../core/lazy.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";
import { guideTo } from "./guide.js";
import { changeList, showRules } from "./rules-sheet.js";

/**
 * Return a short summary of the rules, with buttons to read them in full and to change them.
 * @param {Rules} rules
 * @param {number} players
 * @param {((rules: Rules) => unknown) | null} save Null for someone who may not change them.
 */
export function rulesOverview(rules, players, save) {
  const phases = say("page.phase_count", { count: rules.phases.length });
  const { checked } = guideTo(rules);
  // The editor is large, and most games never open it.
  const edit = async (/** @type {(rules: Rules) => unknown} */ keep) =>
    (await lazily(import("./rules-editor.js"))).editRules(rules, players, keep);
  return h(
    "div.rules-overview",
    null,
    h("p", null, h("b", null, say(`preset.${rules.preset}`)), ` · ${phases}`),
    changeList(rules),
    h("p.aside", null, checked ? say(checked.who_wins) : "\u00a0"),
    h(
      "div.button-row",
      null,
      button("plain", say("page.read_rules"), () => showRules(rules)),
      save && button("plain", say("page.change_rules"), () => edit(save)),
    ),
  );
}
