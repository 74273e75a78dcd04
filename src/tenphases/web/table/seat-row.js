/** @import {Seat, Table} from "../types.js" */
/** @import {SeatForm} from "./seat-form.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { avatar, isCharacter } from "../parts/avatar.js";
import { BACK, cardFace, hasTag, meldChip, meldFaces, meldName } from "../parts/card.js";
import { nameTag } from "../parts/controls.js";
import { eventSentence, latestTurn } from "../parts/events.js";
import { icon } from "../parts/icons.js";
import { groupsOf } from "../parts/phase.js";
import { shortNames } from "../parts/short-names.js";
import { crown } from "../parts/track.js";
import { goal } from "./goal.js";
import { justHit, lastTurn, stepsOf } from "./last-turn.js";
import { isLeading, isOnLastPhase } from "./race.js";
import { reactionBubble } from "./reactions.js";
import { whyIdle } from "./roster.js";
import { fitGroups, seatForm } from "./seat-form.js";
import { seatFacts } from "./seat-sheet.js";

/**
 * @typedef {{turn: Turn | null, onwho?: () => unknown, area?: string,
 *   space: {width: number, row: number, scale: number, isLow?: boolean}}} Setting How to draw a
 *   seat. `onwho` runs when the seat is tapped; without it, the seat has no buttons.
 */

/**
 * The seat widths, in pixels at the default text size, above which a seat also shows a head start,
 * the whole name, and a fan of card backs.
 */
const [FOR_A_HEAD_START, FOR_WHOLE_NAMES, FOR_A_FAN] = [260, 330, 520];

/**
 * Return one player's seat on the board: their name, counts, last turn, and groups or phase.
 * @param {Table} table
 * @param {number} place
 * @param {Setting} setting
 */
export function seatRow(table, place, setting) {
  const { turn, onwho, space, area } = setting;
  const seat = table.seats[place];
  const isMine = turn?.table.seat === place;
  const maySkip = turn?.card === "S" && turn.moves("skip", place).length > 0;
  const latest = latestTurn(table.events, place);
  const groups = seat.goal ? groupsOf(table.rules.phases[seat.goal - 1]).length : 0;
  const steps = isMine ? 0 : Math.max(2, stepsOf(latest).length);
  const width = space.width / space.scale;
  const tags = [
    crown(isLeading(table, place)),
    ...marks(seat),
    width > FOR_A_HEAD_START && headStartTag(seat),
  ];
  const form = seatForm(space, { groups, steps, marks: tags.filter(Boolean).length });
  const whole = table.seats.map(({ name }) => name);
  const short = shortNames(whole);
  const name =
    form.name !== "line" && steps < 3 && width > FOR_WHOLE_NAMES ? seat.name : short[place];
  const told = isMine ? [] : latest.map((event) => eventSentence(event, whole, table.melds));
  const facts = [seat.name, ...seatFacts(table, place)].join(", ");
  const details = {
    "aria-label": [`${facts}.`, ...told].join(" "),
    "data-anchor": `seat-${place}`,
  };
  const state = {
    "on-turn": table.turn === place,
    mine: isMine,
    idle: !seat.playing,
    skipped: seat.skips > 0,
    worded: form.hasWords,
    crowded: groups > 3,
  };
  const style = {
    "--height": `${form.height}px`,
    "--groups": `${form.groupsWidth}px`,
    "--done": seat.completed.length / table.rules.phases.length,
    "grid-area": area,
  };
  return h(
    `li.seat.${form.name}`,
    { key: seat.id, class: state, style },
    onwho
      ? h("button.details", { type: "button", ...details, onclick: onwho })
      : h("span.details", { role: "img", ...details }),
    h(
      "div.who",
      { "aria-hidden": true },
      phaseBadge(table, place),
      h(
        "span.who-words",
        null,
        h("span.named", null, avatar(seat), nameTag(name), tags),
        counts(table, seat),
      ),
      !isMine && form.name === "full" && width > FOR_A_FAN && fan(seat.cards),
    ),
    reactionBubble(table, place),
    !isMine && lastTurn(table, latest, short, form),
    seat.opened
      ? melds(table, place, setting, form)
      : h(
          "div.groups",
          { "data-anchor": `groups-${place}` },
          seat.playing
            ? goal(table, seat, isMine ? turn : null, form)
            : h("span.unchosen", null, say(`page.idle.${whyIdle(table, place)}`)),
        ),
    // Only an outline: the last turn and the groups are what one chooses by.
    maySkip &&
      h("button.skip-target.lit", {
        type: "button",
        "aria-label": say("page.skip_seat", { name: seat.name }),
        "data-drop": true,
        class: { advised: turn.hint?.move === `skip ${place}` },
        onclick: () => turn.skip(place),
      }),
  );
}

/**
 * Return the badge with a seat's phase number. A game of one phase, such as the deal of the day,
 * shows no number, since "phase 1" would be taken to mean two sets.
 * @param {Table} table
 * @param {number} place
 */
function phaseBadge(table, place) {
  const { playing, goal, phase, opened, left } = table.seats[place];
  const number = table.rules.phases.length === 1 ? "" : playing ? (goal ?? "?") : phase;
  return h(
    "span.phase-badge",
    { class: { opened, final: isOnLastPhase(table, place) } },
    left.length || playing
      ? [h("small", { "data-text": say("page.phase_word") }), h("b", { "data-text": number })]
      : icon("check"),
  );
}

/** @param {Seat} seat */
function marks(seat) {
  const { bot, stand_in, away, awaited } = seat;
  const absence = (away || awaited) && h("span.tag.away", null, icon(awaited ? "pause" : "away"));
  return [(bot || stand_in) && !isCharacter(seat) && icon("bot"), absence];
}

/** @param {Seat} seat */
function headStartTag({ head_start, late }) {
  return head_start > 0 && !late && h("span.tag.ahead", null, `+${head_start}`);
}

/**
 * @param {Table} table
 * @param {Seat} seat
 */
function counts({ scored, rules }, { playing, cards, points, skips, completed }) {
  return h(
    "span.facts",
    null,
    playing && h("span.count", { class: { few: cards <= 3 } }, icon("cards"), cards),
    skips > 0 &&
      h("span.tag.skips", null, icon("skip"), skips > 1 ? `×${skips}` : h("span", null, "SKIP")),
    scored && h("span.points", null, say("page.points_short", { count: points })),
    rules.phase_order === "any" &&
      h("span.done", null, `${completed.length}/${rules.phases.length}`),
  );
}

/** @param {number} count */
function fan(count) {
  const backs = Array.from({ length: count }, () => cardFace(BACK));
  return h("span.backs", null, backs);
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {Setting} setting
 * @param {SeatForm} form
 */
function melds(table, place, { turn, onwho }, form) {
  const own = [...table.melds.entries()].filter(([, { owner }]) => owner === place);
  const sizes = own.map(([, meld]) => Math.max(meld.cards.length, hasTag(meld) ? 3 : 0));
  const { folded, card, gap, cardHeight, isNarrow } = fitGroups(sizes, form);
  const buttons = own.map(([index, meld], n) => {
    const hits = turn?.moves("hit", turn.card, index) ?? [];
    const added = justHit(table.events, meld, index);
    const advised = hits.includes(turn?.hint?.move ?? "");
    return h(
      onwho ? "button.meld" : "span.meld",
      {
        ...(onwho ? { type: "button" } : { role: "img" }),
        key: index,
        "aria-label": `${table.seats[place].name}: ${meldName(meld)}`,
        "data-anchor": `meld-${index}`,
        "data-drop": true,
        class: { lit: hits.length, advised, "just-hit": folded[n] && added.length },
        onclick: () => (turn?.card ? turn.hit(index) : onwho?.()),
      },
      folded[n] ? meldChip(meld) : h("span.card-row", null, meldFaces(meld, added)),
    );
  });
  const style = { "--laid": `${card}px`, "--apart": `${gap}px`, "--height": `${cardHeight}px` };
  const props = {
    "data-anchor": `groups-${place}`,
    class: { laid: true, narrow: isNarrow },
    style,
  };
  return h("div.groups", props, buttons);
}
