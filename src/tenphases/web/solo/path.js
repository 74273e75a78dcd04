/**
 * The map of the path, which is a series of solo games against bots. They can be played in any
 * order.
 */
/** @import {Step} from "../types.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { botFace } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { phaseList } from "../parts/phase.js";
import { showRules } from "../parts/rules-sheet.js";
import { rewardsButton } from "./rewards.js";
import { LANDS, road } from "./scenery.js";
import { STARS, starCount, starList, starRow, starsWon } from "./stars.js";
import { startSolo, unfinished } from "./starting.js";

export async function showPath() {
  const { steps } = await call("show_path", {});
  openSheet(() => {
    const won = starsWon();
    const here = steps.find(({ key }) => !won.has(key));
    const stops = steps.map((step, place) => {
      const land = LANDS[Math.floor((place * LANDS.length) / steps.length)];
      const isLast = place === steps.length - 1;
      return h(
        `li.${land}`,
        { class: { won: won.has(step.key) } },
        stepButton(step, place + 1, won.get(step.key) ?? 0, step === here),
        !isLast && road(land, place),
      );
    });
    const stars = { got: starCount(), all: STARS.length * steps.length };
    return {
      title: say("page.path"),
      body: [h("p.aside", null, say("page.path_about", stars)), h("ol.path", null, stops)],
      actions: rewardsButton(),
    };
  });
}

/**
 * Return the map's button for one step of the path.
 * @param {Step} step
 * @param {number} number
 * @param {number} stars
 * @param {boolean} isHere Whether this is the first step that has not been won.
 */
function stepButton(step, number, stars, isHere) {
  const faces = step.rivals.map((level) => botFace(level));
  return h(
    "button.stop",
    {
      type: "button",
      "aria-current": isHere ? "step" : null,
      "data-first-focus": isHere,
      onclick: () => showStep(step),
    },
    h(
      "span.rivals",
      { style: { "--count": faces.length } },
      faces,
      h("span.step-number", null, number),
    ),
    h(
      "span.sign",
      null,
      isHere && h("em", null, say("page.path_here")),
      h("b", null, titleOf(step)),
      h("small", null, say(`page.path.${step.key}.teaches`)),
      h("i.unseen", null, rivalsOf(step)),
      starRow(stars),
    ),
  );
}

/**
 * Open the sheet of the path's next step, or the map after the last step.
 * @param {string} key The key of the step that was just played.
 */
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
      h(
        "p.step-rivals",
        null,
        step.rivals.map((level) => botFace(level)),
        rivalsOf(step),
      ),
      h("p", null, say(`page.path.${key}.teaches`)),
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
