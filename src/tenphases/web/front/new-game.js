/** Making a table or a score pad. */
import { about, call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { MOST_PAD_PLAYERS, MOST_SEATS } from "../engine.js";
import { button, myName, textBox } from "../parts/controls.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { knownGames } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/** @param {import("../types.js").Rules} [rules] */
export async function createTable(rules) {
  const { code, token } = await call("make_table", { name: myName(), rules });
  tokens.add(code, token);
  return { code, token };
}

export async function hostTable() {
  if (!backend.reachesOtherDevices) await dropEmptyLobbies();
  navigate(`/t/${(await createTable()).code}`);
}

/** Make a table that this device shows as a big screen, with no seat of its own. */
export async function hostScreen() {
  const { code, token } = await call("make_screen_table", {});
  tokens.add(code, token);
  navigate(`/t/${code}/screen`);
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
