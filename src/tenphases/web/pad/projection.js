/**
 * Predicts a pad's standings from rounds that the server has not counted yet. This file and
 * `points.js` are the only ones on the page that know game rules. It mirrors
 * `rooms/pads/scoring.py`, and is tested against it.
 */
/** @import {Pad, PlayerResult, RoundResults, Rules, Standing} from "../types.js" */
import { hasFreeCards } from "./points.js";

/**
 * A pad as displayed, with `isProjected` set if unsent rounds are counted in it. `likely` lists the
 * seats that may have won, since only the server names a winner.
 * @typedef {Pad & {isProjected?: boolean, likely?: number[]}} ShownPad
 * @typedef {{standings: Standing[], tied: number[], likely: number[]}} Race
 */

/**
 * Return the pad as it will be once the server has counted the unsent rounds.
 * @param {Pad} pad
 * @param {{round: number, entry: RoundResults}[]} unsent In the order of their rounds.
 * @returns {ShownPad}
 */
export function project(pad, unsent) {
  if (!unsent.length) return pad;
  const { rules, order, left } = pad;
  /** @type {RoundResults[]} */
  const entries = [...pad.rounds];
  for (const { round, entry } of unsent)
    if (round <= entries.length + 1) entries[round - 1] = entry;

  /** @type {Race} */
  let race = { standings: pad.players.map(({ start }) => start), tied: [], likely: [] };
  let isHeld = false;
  let dealer = pad.rounds.at(-1)?.dealer ?? null;
  let chosen = pad.chosen_dealer;
  /** @param {(seat: number) => unknown} plays */
  const nextDealer = (plays) => {
    const first = chosen === null ? order.indexOf(dealer ?? -1) + 1 : order.indexOf(chosen);
    return [...order.slice(first), ...order].find(plays) ?? order[0];
  };
  const rounds = entries.map(({ results: written, first = null, out = null }, place) => {
    const results = pad.players.map(({ removed }, seat) => {
      const result = removed ? null : written[seat];
      const phase = rules.phase_order === "any" ? result?.phase : null;
      return result ? { opened: result.opened, points: result.points ?? null, phase } : null;
    });
    const tie_break = !isHeld && race.tied.length > 0;
    const next = isHeld || race.likely.length ? null : after(race, rules, { results, first, out });
    isHeld = !next;
    race = next ?? race;
    if (place >= pad.rounds.length) [dealer, chosen] = [nextDealer((seat) => results[seat]), null];
    const dealt = pad.rounds[place]?.dealer ?? dealer ?? 0;
    const { standings } = race;
    return { results, first, out, standings, tie_break, ignored: isHeld, dealer: dealt };
  });

  const staying = [...race.tied];
  for (const seat of isHeld ? [] : left)
    if (staying.includes(seat) && staying.length > 1) staying.splice(staying.indexOf(seat), 1);
  const [tied, likely] = staying.length === 1 ? [[], staying] : [staying, race.likely];
  const plays = (/** @type {number} */ seat) =>
    tied.length ? tied.includes(seat) : !left.includes(seat);
  return {
    ...pad,
    players: pad.players.map((player, seat) => ({
      ...player,
      joined: Math.min(
        player.joined,
        ...rounds.flatMap((each, n) => (each.results[seat] ? n : [])),
      ),
      playing: plays(seat),
      choices: choices(race.standings[seat], rules),
    })),
    standings: race.standings,
    ...placesOf(pad, race.standings, plays),
    winner: null,
    tied,
    dealer: nextDealer(plays),
    next_round: rounds.length + 1,
    rounds,
    isProjected: true,
    likely,
  };
}

/**
 * Return the ranking, the leaders and the last-placed player's standing in a game with no winner
 * yet. The order is that of Python's `Race.rank`.
 * @param {Pad} pad
 * @param {Standing[]} standings
 * @param {(seat: number) => boolean} plays
 */
function placesOf({ order, left, scored }, standings, plays) {
  /** @type {(a: number, b: number) => number} */
  const compare = (a, b) =>
    Number(left.includes(a)) - Number(left.includes(b)) ||
    standings[a].left.length - standings[b].left.length ||
    (scored ? standings[a].points - standings[b].points : 0);
  const ranking = [...order].sort((a, b) => compare(a, b) || a - b);
  const [last] = ranking.filter(plays).sort((a, b) => compare(b, a));
  return {
    ranking,
    leaders: ranking.filter((seat) => !compare(seat, ranking[0])),
    last_placed: standings[last] ?? null,
  };
}

/**
 * Return the numbers of the phases that a player could have attempted in a round.
 * @param {Pad} pad
 * @param {number} round
 * @param {number} seat
 */
export function choicesIn({ rules, rounds, players }, round, seat) {
  return choices(rounds[round - 2]?.standings[seat] ?? players[seat].start, rules);
}

/**
 * @param {Standing} standing
 * @param {Rules} rules
 */
function choices({ left, phase }, rules) {
  return left.length && rules.phase_order === "any" ? left : [left[0] ?? phase];
}

/**
 * Return the state of the race after one more round.
 * @param {Race} race
 * @param {Rules} rules
 * @param {RoundResults} round
 * @returns {Race | null} Null if the round does not say which phase someone completed.
 */
function after(race, rules, { results, first, out }) {
  const { standings, tied } = race;
  const seats = [...results.keys()].filter((n) => results[n] && (!tied.length || tied.includes(n)));
  const openers = seats.filter((seat) => results[seat]?.opened);
  const outs = firstOf(
    openers.filter((seat) => seat === out),
    openers.filter((seat) => results[seat]?.points === 0 && !hasFreeCards(rules)),
    openers.filter((seat) => !results[seat]?.points),
  );
  if (tied.length) return outs.length ? { standings, tied: [], likely: outs } : race;
  if (seats.some((seat) => isUnclear(standings[seat], rules, results[seat]))) return null;

  const isLast = (/** @type {number} */ seat) => standings[seat].left.length <= 1;
  const finishers = (rules.always_advance ? seats : openers).filter(isLast);
  const firsts = firstOf(
    finishers.filter((seat) => seat === first),
    finishers,
  );
  const decidedBy = rules.always_advance ? "fewest_points" : rules.winner;
  if (finishers.length && decidedBy === "first_to_open") {
    const won = standings.map((each, seat) =>
      firsts.length === 1 && seat === firsts[0] ? completing(each, results[seat]) : each,
    );
    return { standings: won, tied: [], likely: firsts };
  }

  const next = standings.map((each, seat) => {
    // Where everyone advances, someone who sat out keeps up, but cannot finish.
    const advances = rules.always_advance ? results[seat] || !isLast(seat) : openers.includes(seat);
    const points = each.points + (results[seat]?.points ?? 0);
    return { ...(advances ? completing(each, results[seat]) : each), points };
  });
  if (decidedBy === "first_out" && finishers.length) {
    const winners = outs.flatMap((seat) => (finishers.includes(seat) ? seat : firsts));
    return { standings: next, tied: [], likely: [...new Set(firstOf(winners, firsts))] };
  }
  const fewest = Math.min(...finishers.map((seat) => next[seat].points));
  const best = finishers.filter((seat) => next[seat].points === fewest);
  const isTie = best.length > 1;
  return { standings: next, tied: isTie ? best : [], likely: isTie ? [] : best };
}

/** @param {number[][]} lists */
function firstOf(...lists) {
  return lists.find((list) => list.length) ?? [];
}

/**
 * @param {Standing} standing
 * @param {Rules} rules
 * @param {PlayerResult | null} result
 */
function isUnclear(standing, rules, result) {
  if (rules.phase_order !== "any" || !(result?.opened || rules.always_advance)) return false;
  const open = choices(standing, rules);
  return result?.phase ? !open.includes(result.phase) : result?.opened && open.length > 1;
}

/**
 * @param {Standing} standing
 * @param {PlayerResult | null} result
 * @returns {Standing}
 */
function completing({ phase, points, completed, left }, result) {
  const goal = result?.phase ?? left[0];
  const rest = left.filter((place) => place !== goal);
  const step = Number(rest.length > 0);
  return { phase: phase + step, points, completed: [...completed, goal], left: rest };
}
