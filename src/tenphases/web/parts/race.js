/** A line chart of the players' progress through the phases, round by round. */
/** @import {Rules, Standing} from "../types.js" */
import { h } from "../core/dom.js";
import { printScale } from "../core/print.js";
import { say } from "../core/words.js";
import { avatar } from "./avatar.js";
import { nameTag } from "./controls.js";
import { colorOf } from "./emblem.js";

const [WIDEST, PAGE_MARGINS, HEIGHT, EDGE] = [320, 56, 220, 14];
const DASHES = ["none", "8 4", "2 4", "12 4 2 4"];

/**
 * Return a chart of each player's phase after each round, with a finish line above the last phase.
 * @param {{seat: number, name: string, look: number, bot?: string | null, joined?: number,
 *   until?: number | null, start?: Standing}[]} players `joined` is the number of rounds played
 *   before a latecomer came, and `until` is the last round of a player who left.
 * @param {Standing[][]} rounds The standings after each round.
 * @param {Rules} rules
 */
export function raceChart(players, rounds, rules) {
  const stroke = (/** @type {number} */ place) => ({
    stroke: colorOf(players[place].look),
    "stroke-dasharray": DASHES[players[place].seat % DASHES.length],
  });
  // Never drawn smaller than this, so that its print is not.
  const width = Math.min(WIDEST, innerWidth - PAGE_MARGINS);
  const scale = printScale();
  const [left, bottom] = [26 * scale, 22 * scale];
  const phases = rules.phases.length;
  // In any order a step is no one phase, so it is named by how many are done.
  const isAny = rules.phase_order === "any";
  const nameOf = (/** @type {number} */ step) => step - Number(isAny);
  const finish = phases + 1;
  const x = (/** @type {number} */ round) =>
    left + (round * (width - left - EDGE)) / Math.max(rounds.length, 1);
  const y = (/** @type {number} */ phase) =>
    HEIGHT - bottom - ((phase - 1) * (HEIGHT - bottom - EDGE)) / phases;

  const levels = [...ticks(phases), finish].map((phase) => [
    h("line", { x1: left, x2: width - EDGE, y1: y(phase), y2: y(phase) }),
    h(
      "text",
      { x: left - 8, y: y(phase) + 4, "text-anchor": "end" },
      phase === finish ? "★" : nameOf(phase),
    ),
  ]);
  const marks = ticks(rounds.length).map((round) =>
    h("text", { x: x(round), y: HEIGHT - 4, "text-anchor": "middle" }, round),
  );
  const courses = players.map(({ seat, joined = 0, until, start }) =>
    [start, ...rounds.map((after) => after[seat])]
      .map((standing, round) => ({ round, phase: 1 + (standing?.completed.length ?? 0) }))
      .slice(Math.min(joined, rounds.length), Math.max(until ?? Infinity, joined) + 1),
  );
  const lines = courses.map((course, place) => {
    // Players on one phase would hide each other.
    const lane = (place - (players.length - 1) / 2) * Math.min(3, 12 / players.length);
    const points = course.map(({ round, phase }) => `${x(round)},${y(phase) + lane}`).join(" ");
    const { round, phase } = course[0];
    const arrival = { cx: x(round), cy: y(phase) + lane, r: 4, fill: stroke(place).stroke };
    return [h("polyline", { points, ...stroke(place) }), round > 0 && h("circle", arrival)];
  });
  const keys = players.map((player, place) => {
    const line = h("polyline", { points: "2,5 26,5", ...stroke(place) });
    return h(
      "li",
      null,
      h("svg.sample", { viewBox: "0 0 28 10", "aria-hidden": true }, line),
      avatar(player),
      nameTag(player.name),
    );
  });
  const inWords = courses
    .map((course) => course.map(({ phase }) => nameOf(phase)).join(", "))
    .map((steps, place) => `${players[place].name}: ${steps}`)
    .join(". ");
  const chart = { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": inWords };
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
  const step = Math.ceil((last * printScale()) / 12);
  return Array.from({ length: last }, (_, place) => place + 1).filter((n) => n % step === 0);
}
