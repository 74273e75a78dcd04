/** Assembles the board from its parts, in the positions that its `Layout` gives them. */
/** @import {Child} from "../core/dom.js" */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { iconButton } from "../parts/icons.js";
import { hasRace, track } from "../parts/track.js";
import { AREAS_ROUND_TABLE } from "./layout.js";
import { tableRunners } from "./race.js";
import { placesShown } from "./roster.js";
import { seatRow } from "./seat-row.js";
import { showSeat } from "./seat-sheet.js";
import { sidePanels } from "./side-panels.js";

const SIZES = /** @type {const} */ ([
  "row",
  "ownRow",
  "seatWidth",
  "ownWidth",
  "card",
  "cardHeight",
  "pile",
  "pileHeight",
  "track",
]);

/**
 * @param {TableClient} client
 * @param {Table} table
 * @param {Turn | null} turn
 * @param {Layout} layout
 * @param {{state: object, top: Child, piles: Child, actions: Child, hand: Child}} parts
 */
export function arrangement(client, table, turn, layout, { state, top, piles, actions, hand }) {
  const { kind, scale, columns, perRow, hasButtonGrid } = layout;
  const places = placesShown(table);
  const count = places.length;
  // The others come in the order in which they play after the seat at the bottom.
  const own = client.isShared ? -1 : places.indexOf(table.seat ?? -1);
  const bottom = own < 0 ? count - 1 : own;
  const rows = places.map((_, step) => {
    const place = places[(bottom + 1 + step) % count];
    const [width, row] =
      step === count - 1 ? [layout.ownWidth, layout.ownRow] : [layout.seatWidth, layout.row];
    const area = kind === "round" ? AREAS_ROUND_TABLE[count - 1][step] : undefined;
    const onwho = () => showSeat(client, place, table.stage === "over" ? table : null);
    return seatRow(table, place, { turn, onwho, area, space: { width, row, scale } });
  });
  const scroll = () => {
    const list = document.querySelector(".others");
    list?.scrollBy(0, 0.7 * list.clientHeight);
  };
  const others = [
    h("ol.others", null, rows.slice(0, -1)),
    iconButton("more", say("page.more_rivals"), scroll, { class: { "more-rivals": true } }),
  ];
  const nearest = h("ol.nearest", null, rows.at(-1));
  /** @type {Record<string, () => Child>} */
  const bodies = {
    tight: () => [others, nearest, h("div.controls", null, piles, actions), hand],
    tall: () => [others, piles, nearest, actions, hand],
    short: () => [
      others,
      h("div.controls", null, nearest, actions),
      h("div.bottom", null, piles, hand),
    ],
    round: () => [
      others,
      count <= 3 && sidePanels(table, client.seats),
      h("div.controls", null, piles, actions),
      nearest,
      hand,
    ],
  };
  const style = {
    ...Object.fromEntries(SIZES.map((name) => [cssName(name), `${layout[name]}px`])),
    "--columns": columns,
    "--per-row": perRow,
  };
  const classes = {
    ...state,
    "one-row": perRow > 6,
    "button-grid": hasButtonGrid,
    trackless: !layout.track && hasRace(table.rules),
  };
  return h(
    `main.board.${kind}`,
    { style, class: classes, "data-ply": table.ply },
    top,
    layout.track > 0 && track(tableRunners(table, client.seats), table.rules, layout.hasPhaseNames),
    bodies[kind](),
  );
}

/** @param {string} name */
function cssName(name) {
  return `--${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
}
