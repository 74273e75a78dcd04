/**
 * Sharing the deal of the day with this phone's circles: posting its results, and showing
 * everyone's.
 */
/** @import {DailyBoard, DailyPlayer, OwnCircle} from "../types.js" */
import { call } from "../core/api.js";
import { dayAfter, today } from "../core/days.js";
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { DAILY_DAYS } from "../engine.js";
import { myName, nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { cache } from "../phone/cache.js";
import { heldIn, ownCircles } from "../phone/rooms.js";
import { compareScores, playedDays } from "./daily-record.js";
import { resultWords, turnsPicture } from "./daily-words.js";

/** The members' results as last fetched, by the circle's id. @type {Map<string, DailyBoard>} */
const boards = new Map();

/**
 * Return the circle's member to whom this phone's solo results belong, with their token. Of several
 * members on this phone, it is the one with the user's name, or else the first.
 * @param {OwnCircle} circle
 */
function playerIn(circle) {
  const held = heldIn(circle).filter(({ person }) =>
    circle.members.some(({ id }) => id === person.id),
  );
  return circle.name ? (held.find(({ person }) => person.name === myName()) ?? held[0]) : undefined;
}

/** Return the name under which a circle will see this phone's results, if any will. */
export function nameInCircles() {
  return ownCircles().map(playerIn).find(Boolean)?.person.name;
}

/**
 * Post this phone's recent daily results that a circle does not have yet, and fetch every member's.
 * @param {OwnCircle} circle
 */
export async function exchangeResults(circle) {
  const { id: code } = circle;
  const token = playerIn(circle)?.token;
  if (!token) return void boards.delete(code);
  // One day less than a circle takes, since its days are Greenwich's.
  const isRecent = (/** @type {string} */ day) => day > dayAfter(today(), -DAILY_DAYS);
  const posted = () => (cache.get(code).posted ?? []).filter(isRecent);
  for (const [day, { isSettled, score, helps, late }] of playedDays()) {
    if (!isSettled || !isRecent(day) || day > today() || posted().includes(day)) continue;
    await call("post_daily_result", { code, day, score, helps, late }, token);
    cache.update(code, { posted: [...posted(), day] });
  }
  boards.set(code, await call("show_daily_board", { code }, token));
}

export function exchangeWithAll() {
  return Promise.all(ownCircles().map(exchangeResults));
}

/**
 * Return the members of a circle who played a day's deal, as last fetched.
 * @param {string} id The circle's id.
 * @param {string} day
 */
function playersOn(id, day) {
  return boards.get(id)?.days.find((each) => each.day === day)?.players ?? [];
}

/**
 * Return a list of the members who played a day's deal, best first once their results are visible,
 * or false if nobody did.
 * @param {string} id The circle's id.
 * @param {string} day
 */
export function dayBoard(id, day) {
  const rows = [...playersOn(id, day)]
    .sort(betterFirst)
    .map(({ member, name, look, result }) =>
      h(
        "li",
        { key: member },
        emblem(look),
        h(
          "div",
          null,
          nameTag(name),
          result?.score && turnsPicture(result.score),
          h("small", null, result ? resultWords(result) : say("page.daily.hidden")),
        ),
      ),
    );
  return rows.length > 0 && h("ul.daily-board", null, rows);
}

/**
 * Return a day's results in each circle where someone else has played it.
 * @param {string} day
 */
export function circleBoards(day) {
  return ownCircles().map((circle) => {
    const mine = playerIn(circle)?.person.id;
    const heading = h("h3", null, nameTag(circle.name ?? ""));
    return (
      playersOn(circle.id, day).some(({ member }) => member !== mine) &&
      h("section.daily-circle", { key: circle.id }, heading, dayBoard(circle.id, day))
    );
  });
}

/**
 * @param {DailyPlayer} one
 * @param {DailyPlayer} other
 */
function betterFirst(one, other) {
  const [first, second] = [one.result?.score, other.result?.score];
  return first && second ? compareScores(first, second) : Number(!first) - Number(!second);
}
