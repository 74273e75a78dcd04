/** @import {Child} from "../core/dom.js" */
/** @import {CardPoints, Paragraph, Rules} from "../types.js" */
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { KINDS } from "../engine.js";
import { BACK, cardFace, cardRow } from "./card.js";
import { pointsPicture } from "./card-points.js";
import { guideTo } from "./guide.js";
import { icon } from "./icons.js";
import { groupExample, phaseList } from "./phase.js";

/** @type {Record<string, (points: CardPoints) => Child>} */
const PICTURES = {
  wild: () => h("span.card-row", null, cardFace("R3"), cardFace("W", 4), cardFace("B5")),
  draw: () => h("span.card-row", null, cardFace(BACK), cardFace("G8")),
  open: () => [cards("R4 B4 G4"), cards("Y9 R9 W")],
  hit: () => [cards("R4 B4 G4"), icon("back"), cards("Y4")],
  discard: () => [cards("R12"), icon("next")],
  skip: () => cards("S"),
  points: pointsPicture,
};

/**
 * Open a sheet with the rulebook for one rule set. The backend gives the text; this adds pictures.
 * @param {Rules} rules
 * @param {Child} [actions]
 */
export function showRules(rules, actions) {
  openSheet(() => {
    // The backend's copy of the rules has every switch, unlike one kept from an earlier release.
    const { checked } = guideTo(rules);
    const chapters = checked?.rulebook.map(({ title, paragraphs }) => [
      h("h3", null, say(title)),
      paragraphs.map((each) => paragraph(each, checked.rules.card_points)),
    ]);
    return {
      title: say(`preset.${rules.preset}`),
      body: h(
        "div.rules",
        null,
        h("p", null, say("rules.goal")),
        changeList(rules),
        chapters ?? h("p.aside", null, say("page.loading")),
        h("h3", null, say("page.rules.phases")),
        phaseList(rules.phases),
      ),
      actions,
    };
  });
}

/**
 * Return a list of the rules that differ from their preset, or false if none does.
 * @param {Rules} rules
 */
export function changeList(rules) {
  const items = guideTo(rules).checked?.changes.map(({ switch: name, value, count }) =>
    h("li", null, `${say(name)}: `, h("b", null, say(value, { count }))),
  );
  return Boolean(items?.length) && h("ul.changes", null, items);
}

/**
 * @param {Paragraph} paragraph
 * @param {CardPoints} points
 */
function paragraph({ topic, sentences }, points) {
  const text = h("p", null, sentences.map((key) => say(key, points)).join(" "));
  const picture =
    topic in KINDS ? groupExample({ kind: topic, size: 4 }) : PICTURES[topic]?.(points);
  return picture ? h("div.figure", null, h("div.picture", null, picture), text) : text;
}

/** @param {string} text */
function cards(text) {
  return cardRow(text.split(" "));
}
