/** The sheet behind "Play alone": a game against bots, the deal of the day, or the path. */
import { about, call } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { LEVELS, MOST_SEATS } from "../engine.js";
import { botCard } from "../parts/avatar.js";
import { button, segments } from "../parts/controls.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { own } from "../phone/own.js";
import { recordLine, soloButtons } from "../solo/front.js";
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
  openSheet(() => ({
    title: say("page.door.alone"),
    body: [
      soloButtons(),
      h("div.characters", null, characters()),
      recordLine(),
      segments(say("page.opponents"), counts, game.count, (count) =>
        Object.assign(game, { count }),
      ),
      rulesOverview(game.rules, game.count + 1, (rules) => Object.assign(game, { rules })),
    ],
    actions: button("primary", say("page.start"), start, { "data-first-focus": true }),
  }));
}
