/** The three ways to begin: against bots, with friends, or on a score pad. */
import { about, call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { MOST_PAD_PLAYERS, MOST_SEATS } from "../engine.js";
import { button, levelOptions, myName, segments, textBox } from "../parts/controls.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { knownGames } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/** @param {import("../types.js").Rules} [rules] */
async function createTable(rules) {
  const { code, token } = await call("make_table", { name: myName(), rules });
  tokens.add(code, token);
  return { code, token };
}

export async function hostTable() {
  if (!backend.reachesOtherDevices) await dropEmptyLobbies();
  navigate(`/t/${(await createTable()).code}`);
}

/** With no guests to wait for, a lobby that was left with one person in it is of no use. */
async function dropEmptyLobbies() {
  for (const { kind, code, names, tokens: held, over, gone } of knownGames()) {
    if (kind !== "table" || over || gone || names.length !== 1) continue;
    const table = await call("show_table", { code }).catch(() => null);
    if (table?.seats.length !== 1) continue;
    await call("delete_table", { code }, held[0]);
    cache.update(code, { gone: true });
  }
}

export async function offerBots() {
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
  openSheet(() => ({
    title: say("page.door.bots"),
    body: [
      segments(say("page.opponents"), counts, game.count, (count) =>
        Object.assign(game, { count }),
      ),
      segments(say("page.level"), levelOptions(), game.level, (level) =>
        Object.assign(game, { level }),
      ),
      rulesOverview(game.rules, game.count + 1, (rules) => Object.assign(game, { rules })),
    ],
    actions: button("primary", say("page.start"), start, { "data-first-focus": true }),
  }));
}

export async function offerPad() {
  const pad = { names: [own.get("name") ?? "", ""], rules: (await about()).presets.home };

  const players = () => pad.names.filter((name) => name.trim());
  const start = async () => {
    const { code, token } = await call("make_pad", { players: players(), rules: pad.rules });
    tokens.add(code, token);
    navigate(`/p/${code}`);
  };
  const boxes = () =>
    pad.names.map((name, place) => {
      const change = (/** @type {string} */ typed) => {
        pad.names[place] = typed;
        // There is always one more box, so nobody looks for an "add" button.
        if (pad.names.at(-1) && pad.names.length < MOST_PAD_PLAYERS) pad.names.push("");
      };
      return textBox(say("page.player_n", { number: place + 1 }), name, change, { dir: "auto" });
    });
  openSheet(() => ({
    title: say("page.door.pad"),
    body: [
      h("p.aside", null, say("page.pad.order")),
      boxes(),
      players().length > MOST_SEATS && h("p.aside", null, say("page.pad.two_decks")),
      rulesOverview(pad.rules, players().length, (rules) => Object.assign(pad, { rules })),
    ],
    actions: button("primary", say("page.start"), start),
  }));
}
