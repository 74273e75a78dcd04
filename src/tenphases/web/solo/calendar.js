/**
 * A month's calendar of the deal of the day, with each played day marked by its result against par.
 */
/** @import {Day} from "./daily-record.js" */
import { dayAfter, dayName, noonOf, today } from "../core/days.js";
import { h } from "../core/dom.js";
import { language, say } from "../core/words.js";
import { iconButton } from "../parts/icons.js";
import { againstPar, parOf } from "./daily-record.js";

/** The earliest month that the calendar shows: there was no deal of the day before it. */
const FIRST_MONTH = "2026-12";
const A_MONDAY = "2027-01-04";
/** @type {Record<string, string | undefined>} */
const SIGNS = { better: "★", level: "=", worse: "•", begun: "…" };

/**
 * Return the calendar of one month.
 * @param {Map<string, Day>} days
 * @param {{month: string, day: string}} shown The month on display, like `2027-01`, and the
 *   selected day. Changed in place.
 */
export function calendar(days, shown) {
  const first = `${shown.month}-01`;
  const all = Array.from({ length: 31 }, (_, n) => dayAfter(first, n));
  const month = all.filter((day) => day.startsWith(shown.month));
  const [earlier, later] = [dayAfter(first, -1), dayAfter(first, 31)].map((day) => day.slice(0, 7));
  /** @type {(name: "back" | "next", to: string, exists: boolean) => import("../core/dom.js").Child} */
  const turn = (name, to, exists) =>
    iconButton(
      name,
      say(`page.calendar.${name}`),
      () => exists && Object.assign(shown, { month: to }),
      { "aria-disabled": !exists },
    );
  const name = noonOf(first).toLocaleDateString(language, { month: "long" });
  const weekdays = Array.from({ length: 7 }, (_, n) => {
    const short = noonOf(dayAfter(A_MONDAY, n)).toLocaleDateString(language, { weekday: "short" });
    return h("small", { "aria-hidden": true }, short.slice(0, 2));
  });
  const cells = month.map((day) => {
    const style = day === first && { "grid-column": ((noonOf(day).getDay() + 6) % 7) + 1 };
    return cell(day, days.get(day), shown, style || {});
  });
  const legend = ["better", "level", "worse", "begun", "late"].map((mark) =>
    h(
      "small",
      null,
      h(`i.day.${mark}`, { "data-text": signOf(mark) }),
      say(`page.calendar.${mark}`),
    ),
  );
  return h(
    "section.calendar",
    null,
    h(
      "header",
      null,
      turn("back", earlier, earlier >= FIRST_MONTH),
      h("h3", null, `${name} ${first.slice(0, 4)}`),
      turn("next", later, `${later}-01` <= today()),
    ),
    h("div.days", null, weekdays, cells),
    h("div.day-legend", { "aria-hidden": true }, legend),
  );
}

/** @param {string} mark */
function signOf(mark) {
  return SIGNS[mark] ?? "";
}

/**
 * @param {string} day
 * @param {Day | undefined} played
 * @param {{day: string}} shown
 * @param {Record<string, number>} style
 */
function cell(day, played, shown, style) {
  const par = played?.score && parOf(day);
  const mark = played?.score && par ? againstPar(played.score, par) : played ? "begun" : "";
  const facts = [mark, played?.late && "late"].flatMap((key) => (key ? key : []));
  const choose = (/** @type {any} */ { target }) => {
    shown.day = day;
    target.closest(".sheet-body").scrollTo(0, 0);
  };
  return h(
    `button.day`,
    {
      key: day,
      type: "button",
      style,
      class: Object.fromEntries(facts.map((key) => [key, true])),
      disabled: day > today(),
      "aria-label": [dayName(day), ...facts.map((key) => say(`page.calendar.${key}`))].join(", "),
      "aria-pressed": day === shown.day,
      "aria-current": day === today() ? "date" : null,
      onclick: choose,
    },
    h("span", { "data-text": Number(day.slice(8)) }),
    mark && h("span", { "data-text": signOf(mark) }),
  );
}
