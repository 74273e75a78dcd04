/** @import {Child} from "../core/dom.js" */
/** @import {ListLine, ReadList} from "../types.js" */
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { backOneSheet, leaveIfSure, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";
import { answerTo } from "./guide.js";
import { phaseExample, phaseName } from "./phase.js";

const TYPING_PAUSE_MS = 400;

/** @type {Record<string, string>} */
const TAGS = { passed_over: "s", unknown: "mark" };

/**
 * Open a sheet for typing or pasting a list of phases in ordinary words, with a preview of each
 * line's cards.
 * @returns {Promise<string[] | null>} The phases, or null if the sheet is closed.
 */
export function askForList() {
  let [typed, settled, pause] = ["", "", 0];
  /**
   * The parsed list in the preview. It stays while the next loads, so that the layout doesn't jump.
   * @type {ReadList | undefined}
   */
  let shown;
  const oninput = (/** @type {any} */ event) => {
    typed = event.target.value;
    clearTimeout(pause);
    pause = setTimeout(() => {
      settled = typed;
      redraw();
    }, TYPING_PAUSE_MS);
    redraw();
  };
  return new Promise((resolve) => {
    const view = () => {
      const isEmpty = !settled.trim();
      const { answer, objection } = isEmpty ? {} : answerTo("read_list", { text: settled });
      if (answer || objection || isEmpty || !navigator.onLine) shown = answer;
      const phases = typed === settled ? answer?.phases : null;
      const take = () => {
        resolve(phases ?? null);
        backOneSheet();
      };
      const waiting = h("p.aside", null, say(navigator.onLine ? "page.loading" : "page.link_down"));
      const box = {
        "aria-label": say("page.list.paste.about"),
        placeholder: say("page.list.paste.example"),
        "data-first-focus": true,
        rows: 5,
        value: typed,
        oninput,
      };
      return {
        title: say("page.list.paste"),
        body: [
          h("p.aside", null, say("page.list.paste.about")),
          h("textarea.text-box", box),
          objection && h("p.callout", { role: "alert" }, objection),
          shown ? preview(shown.lines) : !isEmpty && !objection && waiting,
        ],
        actions: button("primary", say("page.list.paste.take"), take, { disabled: !phases }),
        onclose: () => leaveIfSure(Boolean(typed.trim())),
      };
    };
    openSheet(view, () => resolve(null));
  });
}

/** @param {ListLine[]} lines */
function preview(lines) {
  const listed = lines.filter(({ phase, problem }) => phase || problem);
  const bad = listed.filter(({ problem }) => problem).length;
  const isAnyPassedOver = lines.some(({ text }) => text.some(({ mark }) => mark === "passed_over"));
  const read = [
    say("page.list.paste.read", { count: listed.length }),
    isAnyPassedOver ? say("page.list.paste.passed_over") : "",
  ];
  return [
    bad
      ? h("p.callout", { role: "alert", key: "bad" }, say("page.list.paste.bad", { count: bad }))
      : h("p.aside", { role: "status", key: "read" }, read.join(" ")),
    h(
      "ul.phase-list.read-lines",
      { key: "lines" },
      lines.map((line) => row(line, listed.indexOf(line) + 1)),
    ),
  ];
}

/**
 * Return the preview of one typed line, with the phase read from it or its problem.
 * @param {ListLine} line
 * @param {number} place The phase's number in the list, or 0 for a line that is ignored.
 * @returns {Child}
 */
function row({ text, phase, problem }, place) {
  const stretches = text.map(({ text, mark }) => h(TAGS[mark] ?? "span", null, text));
  return h(
    "li",
    { class: { bad: Boolean(problem) } },
    place > 0 && h("span.phase-badge", null, problem ? "?" : place),
    h(
      "span.phase-words",
      null,
      text.length > 0 && h("span.as-typed", { dir: "auto" }, stretches),
      phase && [h("strong", null, phaseName(phase)), phaseExample(phase)],
      problem && h("span.problem", null, problem),
    ),
  );
}
