/**
 * The sheet for the deal of the day: a day's result or a button to play, the streak and the
 * calendar.
 */
/** @import {Day} from "./daily-record.js" */
import { dayName, today } from "../core/days.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { inBackground } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { lookBackPath } from "../parts/links.js";
import { shareBox } from "../parts/sharing.js";
import { cache } from "../phone/cache.js";
import { calendar } from "./calendar.js";
import { circleBoards, exchangeWithAll, nameInCircles } from "./daily-circles.js";
import { againstPar, parOf, playedDays, streaks } from "./daily-record.js";
import { lineToShare, resultWords, scoreWords, turnsPicture } from "./daily-words.js";
import { startSolo, unfinished } from "./starting.js";

export function showDaily(first = today()) {
  const shown = { day: first, month: first.slice(0, 7) };
  inBackground(exchangeWithAll());
  openSheet(() => {
    const days = playedDays();
    const { day } = shown;
    const played = days.get(day);
    return {
      title: say("page.daily"),
      body: [
        h("h3.daily-name", null, dayName(day)),
        played?.isSettled
          ? h("div.daily-result", null, dayResult(day, played), dayShare(day, days))
          : invitation(day, played),
        circleBoards(day),
        streakLine(days),
        calendar(days, shown),
      ],
      actions: actions(day, played),
    };
  });
}

/**
 * @param {string} day
 * @param {Day | undefined} played
 */
function invitation(day, played) {
  const isLost = played && unfinished("daily", day)?.code !== played.code;
  const name = nameInCircles();
  const notes = [
    say(isLost ? "page.daily.not_first" : "page.daily.first_counts"),
    isLost && day === today() && say("page.daily.saves_streak"),
    !played && day < today() && say("page.daily.will_be_late"),
    !isLost && name && say("page.daily.circles", { name }),
  ];
  return [
    h("p", null, say("page.daily.about")),
    h("p.aside", null, notes.filter(Boolean).join(" ")),
  ];
}

/**
 * @param {string} day
 * @param {Day | undefined} played
 */
function actions(day, played) {
  const label = unfinished("daily", day) ? "go_on" : played?.isSettled ? "solo.again" : "start";
  const isToday = !played && day === today();
  // Midnight may pass before the tap.
  const play = () => startSolo("daily", isToday ? today() : day);
  const code = played?.code ?? "";
  const { listed, gone } = cache.get(code);
  const look = () => navigate(lookBackPath(code, "review"));
  return [
    played?.score &&
      listed &&
      !gone &&
      button("plain", say("page.look_back"), look, { key: "look" }),
    button(played?.isSettled ? "plain" : "primary", say(`page.${label}`), play, {
      key: "play",
      "data-first-focus": !played?.isSettled,
    }),
  ];
}

/**
 * Return the view of a result in a day's deal, compared with that day's par.
 * @param {string} day
 * @param {import("../types.js").DailyResult} result
 */
export function dayResult(day, result) {
  const { score } = result;
  const par = parOf(day);
  return [
    score && turnsPicture(score),
    h("p", null, h("b", null, say("page.daily.yours", { result: resultWords(result) }))),
    h(
      "p",
      null,
      par ? say("page.daily.par", { result: scoreWords(par) }) : "…",
      score && par && ` ${say(`page.daily.verdict.${againstPar(score, par)}`)}`,
    ),
  ];
}

/**
 * Return a box for sharing the result of a day's first try, or a falsy value until it has a score
 * and a par.
 * @param {string} day
 * @param {Map<string, Day>} days
 */
export function dayShare(day, days) {
  const [played, par] = [days.get(day), parOf(day)];
  const streak = day === today() ? streaks(days).current : 0;
  return (
    played?.score &&
    par &&
    shareBox(say("page.daily.share"), { text: lineToShare(day, played, par, streak) })
  );
}

/** @param {Map<string, Day>} days */
export function streakLine(days) {
  const { current, best } = streaks(days);
  const words = [
    current > 0 && h("b", null, say("page.daily.streak", { count: current })),
    best > current && h("small", null, say("page.daily.best_streak", { count: best })),
  ];
  return best > 0 && h("p.daily-streak", { class: { alive: current } }, icon("flame"), words);
}
