/** The games and pads that this browser remembers. */
import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { pads, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { language, listOf } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const LISTS = [
  { places: tables, page: "t" },
  { places: pads, page: "p" },
];

/**
 * Games in which this browser has a seat, and pads that it keeps or follows, newest first.
 * @param {{over: boolean}} which
 */
export function rememberedGames({ over }) {
  // On a server, someone alone in a lobby may be waiting for guests.
  const fewest = host.reachesOtherDevices ? 1 : 2;
  return LISTS.flatMap((list) =>
    Object.entries(list.places.all())
      .filter(([, place]) => Boolean(place.over) === over && place.names.length >= fewest)
      .filter(([, place]) => place.tokens.length || (list.places === pads && !over))
      .map(([code, place]) => ({ ...list, ...place, code })),
  ).sort((a, b) => b.touched - a.touched);
}

/** @param {ReturnType<typeof rememberedGames>} games */
export function gameList(games) {
  const items = games.map(({ page, code, names, touched }) => {
    const day = new Date(touched).toLocaleDateString(language, { day: "numeric", month: "long" });
    const words = h(
      "span",
      null,
      h("b", null, listOf(names)),
      h("small", null, host.reachesOtherDevices ? `${code} · ${day}` : day),
    );
    const label = [icon(page === "t" ? "cards" : "pad"), words, icon("next")];
    const open = button("plain", label, () => navigate(`/${page}/${code}`), {
      class: { door: true },
    });
    return h("li", { key: page + code }, open);
  });
  return h("ul.game-list", null, items);
}
