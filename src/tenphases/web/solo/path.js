/** The path's games as a list. Any of them may be played at any time. */
/** @import {Step} from "../types.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { phaseList } from "../parts/phase.js";
import { showRules } from "../parts/rules-sheet.js";
import { starsWon, startSolo, unfinished } from "./progress.js";

const STARS = ["win", "opened", "unaided"];

export async function showPath() {
  const { steps } = await call("show_path", {});
  openSheet(() => {
    const won = starsWon();
    const starsOf = (/** @type {Step} */ { key }) => won[key] ?? 0;
    const next = steps.find((step) => !starsOf(step));
    const rows = steps.map((step, place) => {
      const words = h("span", null, h("b", null, titleOf(step)), h("small", null, rivalsOf(step)));
      const label = [h("span.step-number", null, place + 1), words, starRow(starsOf(step))];
      const props = { class: { door: true }, "data-first-focus": step === next };
      const style = step === next ? "primary" : "plain";
      return h(
        "li",
        null,
        button(style, label, () => showStep(step), props),
      );
    });
    const got = steps.reduce((sum, step) => sum + starsOf(step), 0);
    return {
      title: say("page.path"),
      body: [
        h("p.aside", null, say("page.path_about", { got, all: STARS.length * steps.length })),
        h("ol.path", null, rows),
      ],
    };
  });
}

/** @param {string} key A step's. The last has none after it, and leads to the list. */
export async function showStepAfter(key) {
  const { steps } = await call("show_path", {});
  const next = steps[steps.findIndex((step) => step.key === key) + 1];
  return next ? showStep(next) : showPath();
}

/** @param {Step} step */
function showStep(step) {
  const { key, rules } = step;
  const play = () => startSolo("path", key);
  const unusual = [
    rules.phase_order === "any" && "page.path_rule.any",
    rules.always_advance && "page.path_rule.one_try",
    rules.winner === "fewest_points" && !rules.always_advance && "page.path_rule.points",
  ];
  openSheet(() => ({
    title: titleOf(step),
    body: [
      h("p", null, rivalsOf(step)),
      unusual.map((rule) => rule && h("p", null, say(rule))),
      phaseList(rules.phases),
      starList(),
    ],
    actions: [
      button("plain", say("page.rules"), () => showRules(rules)),
      button("primary", say(unfinished("path", key) ? "page.go_on" : "page.start"), play, {
        "data-first-focus": true,
      }),
    ],
  }));
}

/** @param {Step} step */
function titleOf({ key }) {
  return say(`page.path.${key}`);
}

/** @param {Step} step */
function rivalsOf({ rivals }) {
  const bots = [...new Set(rivals)].map((level) => {
    const count = rivals.filter((each) => each === level).length;
    return say(`page.bots.${level}`, { count });
  });
  return say("page.path_rivals", { bots: listOf(bots) });
}

/** @param {unknown} earned */
function star(earned) {
  return h("span.star", { class: { earned } }, icon("star"));
}

/** @param {number} count */
function starRow(count) {
  const named = { role: "img", "aria-label": say("page.stars", { count }) };
  return h(
    "span.stars",
    named,
    STARS.map((_, place) => star(place < count)),
  );
}

/**
 * What each star is for.
 * @param {boolean[] | null} [earned]
 */
export function starList(earned) {
  const items = STARS.map((name, place) => {
    const state = earned && say(earned[place] ? "page.star_earned" : "page.star_missed");
    return h(
      "li",
      null,
      star(earned?.[place]),
      say(`page.star.${name}`),
      h("i.unseen", null, state),
    );
  });
  return h("ul.star-list", null, items);
}
