/** @import {Runner} from "../parts/track.js" */
/** @import {Rules} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { hasRace, track } from "../parts/track.js";

const [MOST_NAMED_PHASES, NARROWEST_NAMED] = [10, 900];

/**
 * Return the top of the big screen: what is happening, the game's code, and the race.
 * @param {[headline: string, detail: string]} words
 * @param {string} code
 * @param {Runner[]} runners
 * @param {Rules} rules
 */
export function screenHead([headline, detail], code, runners, rules) {
  const { phases, phase_order } = rules;
  const isWide = innerWidth > innerHeight && innerWidth >= NARROWEST_NAMED;
  const isNamed = isWide && phase_order !== "any" && phases.length <= MOST_NAMED_PHASES;
  return h(
    "header.screen-head",
    null,
    h("h1", null, headline),
    h("p", null, detail),
    h("p.screen-code", null, say("page.room_code"), " ", h("b", null, code)),
    hasRace(rules) && track(runners, rules, isNamed),
  );
}
