/** A result in the deal of the day, as words, as a picture of its turns, and as a line to share. */
/** @import {DailyResult, Score} from "../types.js" */
import { about } from "../core/api.js";
import { backend } from "../core/backend.js";
import { dayName } from "../core/days.js";
import { h } from "../core/dom.js";
import { inBackground } from "../core/redraw.js";
import { listOf, say } from "../core/words.js";

const SQUARES = { collecting: "⬜", opened: "🟨", out: "🟩", caught: "🟥" };
const MOST_SQUARES = 30;
const SQUARES_IN_A_LINE = 10;
/** Matches a host name that works only on the local network. */
const LOCAL = /^(localhost|[\d.]+|\[.*\]|.*\.local)$/;

/**
 * The link to put in a shared result. Empty until it is known, or if the site has no public
 * address.
 * @type {string | undefined}
 */
let link;

/** @param {Score} score */
export function scoreWords({ turns, points }) {
  const taken = say("page.daily.turns", { count: turns });
  return say(points ? "page.daily.caught" : "page.daily.out", { turns: taken, count: points });
}

/** @param {DailyResult} result */
export function resultWords({ score, helps, late }) {
  const result = score ? scoreWords(score) : say("page.daily.given_up");
  const used = listOf(helps.map((help) => say(`page.help.${help}`)));
  const whole = used ? say("page.daily.helped", { result, helps: used }) : result;
  return late ? say("page.daily.late", { result: whole }) : whole;
}

/**
 * Return the player's state after each turn, as keys of `SQUARES`. It reveals no card and no
 * choice, so sharing it spoils nothing.
 * @param {Score} score
 * @returns {(keyof typeof SQUARES)[]}
 */
function turnsOf({ turns, points, opened }) {
  const shown = Math.min(turns, MOST_SQUARES);
  return Array.from({ length: shown }, (_, place) => {
    if (place === shown - 1) return points ? "caught" : "out";
    return opened && place + 1 >= opened ? "opened" : "collecting";
  });
}

/** @param {Score} score */
export function turnsPicture(score) {
  const squares = turnsOf(score).map((turn) => h(`i.${turn}`));
  return h("span.turns-picture", { "aria-hidden": true }, squares);
}

/**
 * @param {string} day
 * @param {DailyResult} result
 * @param {Score} par
 * @param {number} streak
 */
export function lineToShare(day, result, par, streak) {
  const squares = (result.score ? turnsOf(result.score) : []).map((turn, place) =>
    place && place % SQUARES_IN_A_LINE === 0 ? `\n${SQUARES[turn]}` : SQUARES[turn],
  );
  const lines = [
    say("page.daily.line", { day: dayName(day) }) + (streak > 1 ? ` 🔥${streak}` : ""),
    squares.join(""),
    say("page.daily.line.mine", { result: resultWords(result) }),
    say("page.daily.par", { result: scoreWords(par) }),
    siteLink(),
  ];
  return lines.filter(Boolean).join("\n");
}

function siteLink() {
  if (link === undefined) {
    link = "";
    inBackground(findLink());
  }
  return link;
}

async function findLink() {
  const { address, sharing } = await about();
  const url = new URL(backend.addressOf("/?daily"), address ?? location.href);
  // A tunnel's address is gone by tomorrow.
  if (!sharing && !LOCAL.test(url.hostname)) link = url.href;
}
