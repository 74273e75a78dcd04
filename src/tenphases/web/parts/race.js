/** @import {Child} from "../core/dom.js" */
/** @import {Rules, Standing} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { nameTag } from "./controls.js";
import { colorOf, emblem } from "./emblem.js";
import { icon } from "./icons.js";
import { progressName } from "./phase.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE] = [360, 220, 26, 24, 12];
const DASHES = ["none", "8 4", "2 4", "12 4 2 4"];

/**
 * Each player's progress, round by round, up to a finish line above the last phase.
 * @param {string[]} names
 * @param {Standing[][]} rounds The standings after each round.
 * @param {Rules} rules
 * @param {number[]} [looks] A record has none.
 */
export function raceChart(names, rounds, rules, looks = [...names.keys()]) {
  const stroke = (/** @type {number} */ seat) => ({
    stroke: colorOf(looks[seat]),
    "stroke-dasharray": DASHES[seat % DASHES.length],
  });
  const phases = rules.phases.length;
  // In any order a step is no one phase, so it is named by how many are done.
  const isAny = rules.phase_order === "any";
  const nameOf = (/** @type {number} */ step) => step - Number(isAny);
  const finish = phases + 1;
  const x = (/** @type {number} */ round) =>
    LEFT + (round * (WIDTH - LEFT - EDGE)) / Math.max(rounds.length, 1);
  const y = (/** @type {number} */ phase) =>
    HEIGHT - BOTTOM - ((phase - 1) * (HEIGHT - BOTTOM - EDGE)) / phases;

  const levels = [...ticks(phases), finish].map((phase) => [
    h("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(phase), y2: y(phase) }),
    h(
      "text",
      { x: LEFT - 8, y: y(phase) + 4, "text-anchor": "end" },
      phase === finish ? "★" : nameOf(phase),
    ),
  ]);
  const marks = ticks(rounds.length).map((round) =>
    h("text", { x: x(round), y: HEIGHT - 4, "text-anchor": "middle" }, round),
  );
  const courses = names.map((_, seat) => [
    1,
    ...rounds.map((after) => 1 + after[seat].completed.length),
  ]);
  const lines = courses.map((course, seat) => {
    // Players on one phase would hide each other.
    const lane = (seat - (names.length - 1) / 2) * Math.min(3, 12 / names.length);
    const points = course.map((phase, round) => `${x(round)},${y(phase) + lane}`).join(" ");
    return h("polyline", { points, ...stroke(seat) });
  });
  const keys = names.map((name, seat) => {
    const line = h("polyline", { points: "2,5 26,5", ...stroke(seat) });
    return h(
      "li",
      null,
      h("svg.sample", { viewBox: "0 0 28 10", "aria-hidden": true }, line),
      emblem(looks[seat]),
      nameTag(name),
    );
  });
  const inWords = courses
    .map((course, seat) => `${names[seat]}: ${course.map(nameOf).join(", ")}`)
    .join(". ");
  const chart = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": inWords };
  return h(
    "figure.race",
    null,
    h("figcaption.aside", null, say(isAny ? "page.race_axes.any" : "page.race_axes")),
    h("svg.chart", chart, levels, marks, lines),
    h("ul.legend", null, keys),
  );
}

/** @param {Parameters<typeof raceChart>} race */
export function racePanel(...race) {
  const title = h("h2", null, say("page.race"));
  return race[1].length > 0 && h("section.panel", { key: "race" }, title, raceChart(...race));
}

/** @param {number} last */
function ticks(last) {
  const step = Math.ceil(last / 12);
  return Array.from({ length: last }, (_, place) => place + 1).filter((n) => n % step === 0);
}

/**
 * The end of a game, at a table or on a pad.
 * @param {{names: string[], standings: Standing[], ranking: number[], winner: number | null,
 *   scored: boolean, rules: Rules, looks: number[], assisted?: boolean}} game
 * @param {Child} actions
 */
export function podium(game, actions) {
  const { names, looks, standings, ranking, winner, scored, rules, assisted } = game;
  const rows = ranking.map((seat) =>
    h(
      "li",
      { class: { won: seat === winner } },
      emblem(looks[seat]),
      nameTag(names[seat]),
      scored && h("span.aside", null, say("page.points", { count: standings[seat].points })),
      h("span", null, progressName(standings[seat], rules)),
    ),
  );
  const title = winner === null ? say("page.ended") : say("page.wins", { name: names[winner] });
  return h(
    "section.panel.podium",
    null,
    winner !== null && h("div.trophy", null, icon("trophy")),
    h("h2", { tabindex: -1, "data-focus-heir": true }, title),
    assisted && h("p.aside", null, say("page.assisted")),
    h("div.button-row", null, actions),
    h("ol.ranking", null, rows),
  );
}
