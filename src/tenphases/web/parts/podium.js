/**
 * The final standings of a game, at a table or on a score pad.
 *
 * @typedef {Pictured & Standing & {name: string, note?: string | false, award?: Award | null}} Finisher
 * @typedef {object} EndedGame
 * @property {Finisher[]} players By seat.
 * @property {number[]} ranking
 * @property {number | null} winner
 * @property {number[]} leaders The seats in the lead, which are shown if there is no winner.
 * @property {number[]} [own] This device's seats.
 * @property {Rules} rules
 * @property {boolean} scored
 * @property {boolean} [assisted]
 * @property {boolean} [tieBreak] Whether a tie-break round decided the game.
 */
/** @import {Child} from "../core/dom.js" */
/** @import {Award, Rules, Standing} from "../types.js" */
/** @import {Pictured} from "./avatar.js" */
import { h } from "../core/dom.js";
import { listOf, say } from "../core/words.js";
import { avatar } from "./avatar.js";
import { nameTag } from "./controls.js";
import { icon } from "./icons.js";
import { progressName } from "./phase.js";
import { shortNames } from "./short-names.js";

/**
 * Return the headline of a game's end. It says "You won" only if the winner is the only player on
 * this device; otherwise it names the winner.
 * @param {{players: {name: string}[], winner: number | null, own?: number[]}} game
 */
export function endingTitle({ players, winner, own = [] }) {
  if (winner === null) return say("page.ended");
  const isOwn = own.length === 1 && own[0] === winner;
  return isOwn ? say("page.you_won") : say("page.wins", { name: players[winner].name });
}

/**
 * Return the panel for a game's end: the headline, the podium and the full ranking.
 * @param {EndedGame} game
 * @param {Child} [actions] Buttons to show above the ranking.
 * @param {Child} [more] Further details of the result, shown above the buttons.
 */
export function podium(game, actions, more) {
  const { players, ranking, winner, leaders, assisted, tieBreak, own = [] } = game;
  const places = placesOf(game);
  const isLost = own.length > 0 && !own.includes(winner ?? -1);
  const ownPlace = own.length === 1 && ranking.length > 2 && places.get(own[0]);
  const leading = listOf(leaders.map((seat) => players[seat].name));
  return h(
    "section.panel.podium",
    null,
    winner !== null && !isLost && h("div.trophy", null, icon("trophy")),
    h("h2", { tabindex: -1, "data-focus-heir": true }, endingTitle(game)),
    winner === null
      ? leading && h("p.leaders", null, say("page.pad.leaders", { names: leading }))
      : [
          isLost && ownPlace && h("p", null, say("page.your_place", { number: ownPlace })),
          tieBreak && h("p", null, say("page.tie_break.won", { name: players[winner].name })),
          ranking.length > 0 && steps(game, places),
        ],
    assisted && h("p.aside", null, say("page.assisted")),
    more,
    actions && h("div.button-row", null, actions),
    ranking.length > 0 &&
      h(
        "ol.ranking",
        null,
        ranking.map((seat) => row(game, seat, places)),
      ),
  );
}

/**
 * Return each seat's place. Players who have come equally far, with equal points, share one.
 * @param {EndedGame} game
 */
function placesOf({ players, ranking, winner, scored }) {
  const marks = ranking.map((seat) =>
    [seat === winner, players[seat].left.length, scored && players[seat].points].join(),
  );
  const places = [1];
  for (let at = 1; at < marks.length; at++)
    places.push(marks[at] === marks[at - 1] ? places[at - 1] : at + 1);
  return new Map(ranking.map((seat, at) => [seat, places[at]]));
}

/**
 * Return the podium with the top three players. Screen readers skip it, since the ranking below it
 * says the same.
 * @param {EndedGame} game
 * @param {Map<number, number>} places
 */
function steps({ players, ranking }, places) {
  const names = shortNames(players.map(({ name }) => name));
  const [first, second, third] = ranking.map((seat) =>
    h(
      "div",
      { key: seat, style: { "--place": places.get(seat) }, class: { first: seat === ranking[0] } },
      avatar(players[seat]),
      nameTag(names[seat]),
      h("span.block", { "data-text": places.get(seat) }),
    ),
  );
  return h("div.podium-steps", { "aria-hidden": true }, second, first, third);
}

/**
 * @param {EndedGame} game
 * @param {number} seat
 * @param {Map<number, number>} places
 */
function row({ players, winner, leaders, scored, rules, own = [] }, seat, places) {
  const player = players[seat];
  const { name, points, note, award } = player;
  const won = winner === null ? leaders.includes(seat) : seat === winner;
  return h(
    "li",
    { key: seat, class: { won, mine: own.includes(seat) } },
    h("b.place", null, places.get(seat)),
    avatar(player),
    nameTag(name),
    scored && h("span.aside", null, say("page.points", { count: points })),
    h("span", null, progressName(player, rules)),
    award && awardLine(award),
    note && h("small.aside", null, note),
  );
}

/** @param {Award} award */
function awardLine({ kind, count, is_best }) {
  const fact = say(`page.award.${kind}`, { count });
  const words = is_best ? [h("b", null, say(`page.award.${kind}.best`)), ` · ${fact}`] : fact;
  return h("span.award", null, icon("medal"), h("span", null, words));
}
