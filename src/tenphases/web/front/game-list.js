/** The games and pads that this browser remembers. */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { circles, PLACES, summaries } from "../core/memory.js";
import { ask, openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { gameButton, isOver } from "../parts/game-row.js";
import { iconButton } from "../parts/icons.js";

const RECENT = 3;
const PAGE = 30;

/** @typedef {ReturnType<typeof rememberedGames>[number]} Listed */

/** Games in which this browser has a seat, and pads that it keeps or follows, newest first. */
export function rememberedGames() {
  // On a server, someone alone in a lobby may be waiting for guests.
  const fewest = backend.reachesOtherDevices ? 1 : 2;
  return /** @type {const} */ (["table", "pad"])
    .flatMap((kind) =>
      Object.entries(PLACES[kind].all()).map(([code, place]) => {
        const { game, seats = [], dead = [] } = summaries.get(code) ?? {};
        const tokens = place.tokens.filter((token) => !dead.includes(token));
        const over = Boolean(place.over || (game && isOver(game)));
        const at = game ? 1000 * game.moved_at : place.touched;
        return { ...place, tokens, kind, code, game, seats, over, at };
      }),
    )
    .filter(({ names, gone }) => names.length >= fewest && !gone)
    .filter(({ game, over, hidden }) => game?.solo?.game !== "guided" || !(over || hidden))
    .filter(({ kind, tokens, lost = {}, over, game }) => {
      const isFollowed = kind === "pad" && (game || !over);
      return tokens.length || isFollowed || (!over && Object.keys(lost).length);
    })
    .sort((a, b) => b.at - a.at);
}

/** @param {Listed[]} games */
export function unfinishedPanel(games) {
  const waits = (/** @type {Listed} */ { game, seats }) => Number(seats.includes(game?.turn ?? -1));
  const shown = games.filter(({ over, hidden }) => !over && !hidden);
  const list = gameList(shown.sort((a, b) => waits(b) - waits(a)));
  const heading = h("h2", null, say("page.go_on"));
  return shown.length > 0 && h("section.panel", { key: "unfinished" }, heading, list);
}

/** @param {Listed[]} games */
export function finishedPanel(games) {
  const shown = games.filter(({ over, hidden }) => over && !hidden);
  return (
    shown.length > 0 &&
    h(
      "section.panel",
      { key: "finished" },
      h("h2", null, say("page.finished_games")),
      gameList(shown.slice(0, RECENT)),
      shown.length > RECENT && button("plain", say("page.games.all"), showFinished),
    )
  );
}

/** @param {Listed[]} games */
export function droppedButton(games) {
  const show = () =>
    showGames("page.games.dropped", ({ hidden }) => hidden, say("page.games.dropped.about"));
  const hasAny = games.some(({ hidden }) => hidden);
  return hasAny && button("quiet", say("page.games.dropped"), show, { key: "dropped" });
}

function showFinished() {
  showGames("page.finished_games", ({ over, hidden }) => over && !hidden);
}

/**
 * @param {string} title Its key.
 * @param {(game: Listed) => unknown} belongs
 * @param {string} [about]
 */
function showGames(title, belongs, about) {
  let count = PAGE;
  const more = () => {
    count += PAGE;
  };
  openSheet(() => {
    const games = rememberedGames().filter(belongs);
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
      gameButton(each, each.game, each.seats, circles.get(each.game?.circle ?? "").name),
      !each.hidden && iconButton("close", label, () => drop(each)),
    );
  });
  return h("ul.game-list", null, items);
}

/**
 * Its tokens are kept: a rematch may need them, and the game's link brings it back.
 * @param {Listed} listed
 */
async function drop({ kind, code, names, tokens, over, game, seats }) {
  const others = (game?.players.filter(({ bot }) => !bot).length ?? 0) - seats.length;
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
    await call("leave_game", { code }, tokens[0]);
    PLACES[kind].dropToken(code, tokens[0]);
  }
  if (choice) PLACES[kind].update(code, { hidden: true });
}
