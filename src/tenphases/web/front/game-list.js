/** The games and pads that this browser remembers. */
import { call, Refusal } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { printScale } from "../core/print.js";
import { ask, openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { gameButton } from "../parts/game-row.js";
import { iconButton } from "../parts/icons.js";
import { refreshPhone } from "../people/refresh.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { knownGames } from "../phone/rooms.js";

/** Heights in pixels: of a game's row, and of the title and the doors. */
const [ROW, FOR_THE_REST] = [96, 360];
const PAGE = 30;

/** @typedef {ReturnType<typeof rememberedGames>[number]} Listed */

/** Games in which this browser has a seat, and pads that it keeps or follows, newest first. */
export function rememberedGames() {
  // On a server, someone alone in a lobby may be waiting for guests.
  const fewest = backend.reachesOtherDevices ? 1 : 2;
  return knownGames()
    .flatMap(({ kind, summary, gone, listed, ...cached }) => {
      const hidden = Boolean(own.get(`dropped.${cached.code}`));
      const isOurs = listed || own.get(`followed.${cached.code}`);
      return kind && isOurs && !gone ? { ...cached, kind, summary, hidden } : [];
    })
    .filter(({ names }) => names.length >= fewest)
    .filter(({ summary, over, hidden }) => summary?.solo?.game !== "guided" || !(over || hidden))
    .sort((a, b) => (b.summary?.moved_at ?? 0) - (a.summary?.moved_at ?? 0));
}

/**
 * Return the games in progress, or as many of them as leave the three doors in sight.
 * @param {Listed[]} games
 */
export function unfinishedPanel(games) {
  const all = waitingFirst(games.filter(isUnfinished));
  const most = Math.max(
    1,
    Math.floor((document.documentElement.clientHeight / printScale() - FOR_THE_REST) / ROW),
  );
  const showAll = () => showGames("page.go_on", (each) => waitingFirst(each.filter(isUnfinished)));
  const label = say("page.games.all", { count: all.length });
  const heading = [
    h("h2", null, say("page.go_on")),
    all.length > most && button("quiet", label, showAll),
  ];
  const parts = [h("header", null, heading), gameList(all.slice(0, most))];
  return all.length > 0 && h("section.panel.unfinished", null, parts);
}

/** @param {Listed} game */
function isUnfinished({ over, hidden }) {
  return !over && !hidden;
}

/** @param {Listed[]} games */
function waitingFirst(games) {
  const waits = (/** @type {Listed} */ { summary, seats }) =>
    Number(seats.includes(summary?.turn ?? -1));
  return games.sort((a, b) => waits(b) - waits(a));
}

/** @param {Listed[]} games */
export function finishedButton(games) {
  const pick = (/** @type {Listed[]} */ all) => all.filter(({ over, hidden }) => over && !hidden);
  const show = () => showGames("page.finished_games", pick);
  const label = say("page.finished_games");
  return pick(games).length > 0 && button("plain", label, show, { key: "finished" });
}

/** @param {Listed[]} games */
export function droppedButton(games) {
  const pick = (/** @type {Listed[]} */ all) => all.filter(({ hidden }) => hidden);
  const show = () => showGames("page.games.dropped", pick, say("page.games.dropped.about"));
  const label = say("page.games.dropped");
  return pick(games).length > 0 && button("plain", label, show, { key: "dropped" });
}

/**
 * @param {string} title Its key.
 * @param {(games: Listed[]) => Listed[]} pick
 * @param {string} [about]
 */
function showGames(title, pick, about) {
  let count = PAGE;
  const more = () => {
    count += PAGE;
  };
  openSheet(() => {
    const games = pick(rememberedGames());
    const body = [
      about && h("p.aside", null, about),
      gameList(games.slice(0, count)),
      games.length > count && button("plain", say("page.games.more"), more),
    ];
    return games.length ? { title: say(title), body } : null;
  });
}

/** @param {Listed[]} games */
function gameList(games) {
  const items = games.map((each) => {
    const label = say("page.games.drop.label", { names: listOf(each.names) });
    return h(
      "li",
      { key: each.kind + each.code },
      gameButton(each, each.summary, each.seats, cache.get(each.summary?.circle ?? "").name),
      !each.hidden && iconButton("close", label, () => drop(each)),
    );
  });
  return h("ul.game-list", null, items);
}

/**
 * Its tokens are kept: a rematch may need them, and the game's link brings it back.
 * @param {Listed} listed
 */
async function drop({ kind, code, names, tokens, over, summary, seats }) {
  const others = (summary?.players.filter(({ bot }) => !bot).length ?? 0) - seats.length;
  const isAwaited = kind === "table" && !over && seats.length > 0 && others > 0;
  // On a shared device, each person leaves for themself, at the table.
  const mayLeave = isAwaited && tokens.length === 1;
  const choices = [
    { label: say("page.cancel"), value: "", style: "plain" },
    { label: say("page.games.drop"), value: "drop", style: "primary" },
    ...(mayLeave ? [{ label: say("page.leave"), value: "leave", style: "danger" }] : []),
  ];
  const about = say(isAwaited ? "page.games.drop.awaited" : "page.games.drop.about");
  const choice = await ask(say("page.games.drop.ask"), choices, [
    h("p", null, h("b", null, listOf(names))),
    h("p", null, about),
    mayLeave && h("p", null, say("page.games.drop.or_leave")),
  ]);
  if (choice === "leave") {
    await call("leave_game", { code, bot: false }, tokens[0]).catch((error) => {
      if (!(error instanceof Refusal && error.code === "one_player_left")) throw error;
      return call("leave_game", { code, bot: true }, tokens[0]);
    });
    await refreshPhone();
  }
  if (choice) own.set(`dropped.${code}`, true);
}
