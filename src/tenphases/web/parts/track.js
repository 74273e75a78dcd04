/**
 * The players' progress drawn as a race track, with a step for each phase and one for the finish.
 *
 * @typedef {object} Runner A player on the track.
 * @property {number} seat
 * @property {string} name
 * @property {Pictured} picture
 * @property {number} done How many phases they have completed.
 * @property {number} rank How many players are ahead of them, or tied and in an earlier seat.
 * @property {number} [was] The value of `done` before the round that has just ended.
 * @property {boolean} [isMine]
 * @property {boolean} [leads]
 * @property {string} words Their progress in words, for a screen reader.
 * @property {number} [points] Their total, if the game counts points.
 * @property {number} [cost] The points that the last round added to their total.
 */
/** @import {Rules, Standing} from "../types.js" */
/** @import {Pictured} from "./avatar.js" */
import { h } from "../core/dom.js";
import { isLargePrint } from "../core/print.js";
import { say } from "../core/words.js";
import { avatar } from "./avatar.js";
import { nameTag } from "./controls.js";
import { colorOf } from "./emblem.js";
import { icon } from "./icons.js";
import { groupName, groupsOf, progressName } from "./phase.js";
import { shortNames } from "./short-names.js";

const MOST_NUMBERS = 12;

/**
 * Return whether a game has several phases, and so a race to show. The deal of the day has only
 * one.
 * @param {Rules} rules
 */
export function hasRace({ phases }) {
  return phases.length > 1;
}

/**
 * Return whether `seat` is one of `seats` and leads the game. Nobody leads while all are tied.
 * @param {{rules: Rules, leaders: number[]}} game
 * @param {number[]} seats
 * @param {number} seat
 */
export function leadsAmong({ rules, leaders }, seats, seat) {
  const isLevel = seats.every((each) => leaders.includes(each));
  return hasRace(rules) && !isLevel && seats.includes(seat) && leaders.includes(seat);
}

/**
 * Return a `Runner` for each of `seats`, to draw with `track` or `lanes`.
 * @param {{rules: Rules, leaders: number[]}} game
 * @param {(Pictured & Standing & {name: string})[]} players By seat.
 * @param {number[]} seats
 * @param {number[]} [own] This device's seats.
 * @returns {Runner[]}
 */
export function runnersOf({ rules, leaders }, players, seats, own = []) {
  const ranking = [...seats].sort(
    (a, b) =>
      Number(leaders.includes(b)) - Number(leaders.includes(a)) ||
      players[b].completed.length - players[a].completed.length ||
      players[a].points - players[b].points,
  );
  return seats.map((seat) => ({
    seat,
    name: players[seat].name,
    picture: players[seat],
    done: players[seat].completed.length,
    rank: ranking.indexOf(seat),
    isMine: own.includes(seat),
    leads: leadsAmong({ rules, leaders }, seats, seat),
    words: progressName(players[seat], rules),
  }));
}

/**
 * Return one track with everyone on it.
 * @param {Runner[]} runners
 * @param {Rules} rules
 * @param {boolean} [isNamed] Whether there is room for each phase's name under its step.
 */
export function track(runners, rules, isNamed) {
  const tokens = runners.map((runner) => {
    const together = runners
      .filter(({ done }) => done === runner.done)
      .sort((a, b) => b.rank - a.rank);
    const place = together.indexOf(runner) - (together.length - 1) / 2;
    return token(runner, { "--place": place, "--together": together.length });
  });
  const names = rules.phases.map((phase, done) => {
    const here = runners.some((runner) => runner.done === done);
    const groups = groupsOf(phase).map((group, place, all) =>
      h("span", null, groupName(group), place < all.length - 1 && "\u00a0+"),
    );
    return h("span", { class: { here } }, groups);
  });
  const inWords = runners.map(({ name, words }) => `${name}: ${words}`).join(". ");
  return h(
    "div.track",
    { role: "img", "aria-label": `${say("page.race")}. ${inWords}`, style: stepCount(rules) },
    h("div.rail", null, steps(rules), tokens),
    isNamed && h("div.step-names", null, names),
  );
}

/**
 * Return a separate track for each runner, the leader first. A runner who has just advanced is
 * animated along theirs.
 * @param {Runner[]} runners
 * @param {Rules} rules
 */
export function lanes(runners, rules) {
  const names = shortNames(runners.map(({ name }) => name));
  const rows = runners
    .map((runner, place) => ({ ...runner, short: names[place] }))
    .sort((a, b) => a.rank - b.rank)
    .map((runner) => {
      const { seat, name, short, picture, done, was = done, isMine, words, points, cost } = runner;
      const style = { "--at": done, "--from": was, "--color": colorOf(picture.look) };
      return h(
        "li",
        { key: seat, class: { mine: isMine, advances: done > was }, style },
        h("span.unseen", null, `${name}: ${words}`),
        h("span", { "aria-hidden": true }, nameTag(short)),
        h("span.lane", null, token(runner)),
        h(
          "span.lane-figure",
          { "aria-hidden": true },
          cost ? h("small", null, `+${cost}`) : null,
          h("b", null, points),
        ),
      );
    });
  const head = h(
    "li.lanes-head",
    { "aria-hidden": true },
    h("span.rail", null, steps(rules)),
    h("span.lane-figure"),
  );
  const digits = (/** @type {"points" | "cost"} */ figure) =>
    Math.max(...runners.map((runner) => `${runner[figure] ?? ""}`.length));
  const widths = { "--points": digits("points"), "--cost": digits("cost") && digits("cost") + 1 };
  return h("ol.lanes", { style: { ...stepCount(rules), ...widths } }, head, rows);
}

/**
 * Return a crown icon if `leads` is truthy, or else false.
 * @param {unknown} leads
 */
export function crown(leads) {
  return Boolean(leads) && h("span.crown", null, icon("crown"));
}

/** @param {Rules} rules */
function stepCount({ phases }) {
  return { "--steps": phases.length + 1 };
}

/**
 * Return the track's steps and its finish flag. If phases may be played in any order, a step stands
 * for no particular phase, so the steps are not numbered.
 * @param {Rules} rules
 */
function steps({ phases, phase_order }) {
  const every = Math.ceil(phases.length / (isLargePrint() ? MOST_NUMBERS / 2 : MOST_NUMBERS));
  const isNumbered = (/** @type {number} */ number) =>
    phase_order !== "any" && (number - 1) % every === 0;
  const numbers = phases.map((_, done) =>
    h("span.track-step", { "data-text": isNumbered(done + 1) ? done + 1 : "" }),
  );
  return [numbers, h("span.track-step.finish", null, icon("flag"))];
}

/**
 * Return a runner's marker on the track: their avatar, with a crown if they lead.
 * @param {Runner} runner
 * @param {Record<string, number>} [among] CSS variables that position the marker among the others
 *   on the same step.
 */
function token({ seat, picture, done, isMine, leads }, among) {
  const props = { key: seat, class: { mine: isMine }, style: { "--at": done, ...among } };
  return h("span.token", props, avatar(picture), crown(leads));
}
