/** The front page's part in playing alone. */

import { h } from "../core/dom.js";
import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { LEVELS } from "../engine.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { findGame } from "../people/refresh.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";
import { knownGames } from "../phone/rooms.js";
import { firstTry, recordByLevel, soloTitle, startSolo, today } from "./progress.js";

/** Until it is begun, or any game has been played here. */
export function isGuidedOffered() {
  return (
    !own.get("guided-offered") &&
    !results().length &&
    !knownGames().some(({ kind, dead }) => kind !== "pad" && !dead)
  );
}

export function startGuided() {
  own.set("guided-offered", true);
  return startSolo("guided", "");
}

/** Return the buttons for the deal of the day and the path. */
export function soloButtons() {
  const daily = [icon(firstTry(today())?.solo?.score ? "check" : "sun"), say("page.daily")];
  const path = [icon("star"), say("page.path")];
  return h(
    "div.solo-doors",
    null,
    button("plain", daily, offerDaily),
    button("plain", path, offerPath),
  );
}

async function offerDaily() {
  const key = today();
  const first = firstTry(key);
  if (first && !cache.get(first.code).gone && (await findGame("table", first.code)))
    return navigate(`/t/${first.code}`);
  openSheet(() => ({
    title: soloTitle({ game: "daily", key, helps: [] }),
    body: [
      h("p", null, say("page.daily.about")),
      h("p.aside", null, say(firstTry(key) ? "page.daily.not_first" : "page.daily.first_counts")),
    ],
    actions: button("primary", say("page.start"), () => startSolo("daily", key), {
      "data-first-focus": true,
    }),
  }));
}

async function offerPath() {
  await (await lazily(import("./path.js"))).showPath();
}

export function recordLine() {
  const record = recordByLevel();
  const parts = LEVELS.flatMap((level) => {
    const counts = record[level];
    const name = say(`page.level.${level}`);
    return counts ? h("span", null, say("page.own_record.level", { level: name, ...counts })) : [];
  });
  return parts.length > 0 && h("p.own-record", null, say("page.own_record"), parts);
}
