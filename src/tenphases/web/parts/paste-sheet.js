import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { backOneSheet, leaveIfSure, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";
import { guideTo } from "./guide.js";
import { phaseList } from "./phase.js";

const TYPING_PAUSE_MS = 400;

/**
 * A list in the person's own words, shown as cards before it is taken.
 * @returns {Promise<string[] | null>} Null if the sheet is closed.
 */
export function askForList() {
  let [typed, settled, pause] = ["", "", 0];
  const oninput = (/** @type {any} */ event) => {
    typed = event.target.value;
    clearTimeout(pause);
    pause = setTimeout(() => {
      settled = typed;
      redraw();
    }, TYPING_PAUSE_MS);
  };
  return new Promise((resolve) => {
    const view = () => {
      const { checked, objection } = settled.trim() ? guideTo({ phases: settled }) : {};
      const phases = checked?.rules.phases;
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
          phases ? phaseList(phases) : settled.trim() && !objection && waiting,
        ],
        actions: button("primary", say("page.list.paste.take"), take, {
          disabled: !phases || typed !== settled,
        }),
        onclose: () => leaveIfSure(Boolean(typed.trim())),
      };
    };
    openSheet(view, () => resolve(null));
  });
}
