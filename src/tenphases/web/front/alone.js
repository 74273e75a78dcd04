/** The sheet behind "Play alone": the deal of the day, the path, puzzles, and a game against bots. */
import { about, call } from "../core/api.js";
import { today } from "../core/days.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { LEVELS, MOST_SEATS } from "../engine.js";
import { botCard } from "../parts/avatar.js";
import { button, segments } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { own } from "../phone/own.js";
import { showDaily } from "../solo/daily.js";
import { playedDays, streaks } from "../solo/daily-record.js";
import { improvement } from "../solo/improvement.js";
import { showPath } from "../solo/path.js";
import { showPuzzle } from "../solo/puzzles.js";
import { duePuzzles, reviewLastGames } from "../solo/reviews.js";
import { starCount } from "../solo/stars.js";
import { createTable } from "./new-game.js";

export async function offerAlone() {
  const { presets } = await about();
  const game = { count: 2, level: "normal", rules: presets.home, ...own.get("bot-game") };
  /** @type {[number, number][]} */
  const counts = Array.from({ length: MOST_SEATS - 1 }, (_, place) => [place + 1, place + 1]);

  const start = async () => {
    own.set("bot-game", game);
    const { code, token } = await createTable(game.rules);
    for (let added = 0; added < game.count; added++)
      await call("add_seat", { code, bot: game.level }, token);
    await call("start_game", { code }, token);
    navigate(`/t/${code}`);
  };
  const characters = () =>
    segments(
      say("page.alone.rivals"),
      LEVELS.map((level) => [level, botCard(level)]),
      game.level,
      (level) => Object.assign(game, { level }),
    );
  reviewLastGames();
  openSheet(() => ({
    title: say("page.door.alone"),
    body: [
      soloButtons(),
      h("div.characters", null, characters()),
      segments(say("page.opponents"), counts, game.count, (count) =>
        Object.assign(game, { count }),
      ),
      rulesOverview(game.rules, game.count + 1, (rules) => Object.assign(game, { rules })),
      improvement(),
    ],
    actions: button("primary", say("page.start"), start, { "data-first-focus": true }),
  }));
}

/** Return the buttons for the deal of the day, the path, and any puzzles that are due. */
function soloButtons() {
  const days = playedDays();
  const [streak, stars, puzzles] = [streaks(days).current, starCount(), duePuzzles().length];
  /** @type {(picture: import("../parts/icons.js").IconName, key: string, about: string | 0, open: () => unknown) => import("../core/dom.js").Child} */
  const choice = (picture, key, about, open) => {
    const words = h("span", null, say(key), about ? h("small", null, about) : null);
    return button("plain", [icon(picture), words], open, { key });
  };
  return h(
    "div.solo-doors",
    null,
    choice(
      days.get(today())?.isSettled ? "check" : "sun",
      "page.daily",
      streak && say("page.daily.streak", { count: streak }),
      showDaily,
    ),
    choice("star", "page.path", stars && say("page.stars", { count: stars }), showPath),
    puzzles > 0 &&
      choice("puzzle", "page.puzzles", say("page.puzzles.due", { count: puzzles }), showPuzzle),
  );
}
