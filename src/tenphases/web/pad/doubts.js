/**
 * Asks the scorekeeper to confirm a round that the server would accept, but that is probably a
 * mistake.
 */
/** @import {Pad, RoundResults} from "../types.js" */
import { h } from "../core/dom.js";
import { ask } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { cheapestHand, hasFreeCards, possibleTotals } from "./points.js";

/**
 * Ask for confirmation if a round looks mistaken, and resolve to whether to save it.
 * @param {Pad} pad
 * @param {RoundResults} entry
 * @param {number[]} [erased] When correcting a round, the seats whose points were erased.
 */
export async function isSure(pad, entry, erased = []) {
  const doubts = doubtsAbout(pad, entry, erased).map((doubt) => h("p", null, doubt));
  const choices = [
    { label: say("page.pad.sure.yes"), value: true, style: "plain" },
    { label: say("page.pad.sure.no"), value: false, style: "primary" },
  ];
  return !doubts.length || ask(say("page.pad.sure"), choices, doubts);
}

/**
 * @param {Pad} pad
 * @param {RoundResults} entry
 * @param {number[]} erased
 */
function doubtsAbout(pad, { results }, erased) {
  if (!results.some((result) => result?.opened)) return [say("page.pad.sure.nobody")];
  const names = (/** @type {number[]} */ seats) => listOf(seats.map((n) => pad.players[n].name));
  const counted = [...results.keys()].filter((seat) => typeof results[seat]?.points === "number");
  const pointsOf = (/** @type {number} */ seat) => results[seat]?.points ?? 0;
  const none = counted.filter((seat) => !pointsOf(seat));
  const outs = none.filter((seat) => results[seat]?.opened);
  const blank = hasFreeCards(pad.rules)
    ? []
    : none.filter((n) => outs.length > 1 || !outs.includes(n) || erased.includes(n));
  const [least, totals] = [cheapestHand(pad), possibleTotals(pad)];
  const cheap = counted.filter(
    (seat) => !results[seat]?.opened && pointsOf(seat) < least && !blank.includes(seat),
  );
  const odd = counted.filter((seat) => !totals.has(pointsOf(seat)) && !cheap.includes(seat));
  return [
    blank.length > 0 && say("page.pad.sure.blank", { names: names(blank) }),
    cheap.length > 0 && say("page.pad.sure.cheap", { names: names(cheap), least }),
    odd.length > 0 && say("page.pad.sure.odd", { names: names(odd) }),
    counted.length > 0 && !outs.length && say("page.pad.sure.no_out"),
  ].filter(Boolean);
}
