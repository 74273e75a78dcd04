/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { meldRow } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { eventLine, latestTurn } from "../parts/events.js";
import { goalName, phaseName, phaseSlots, progressName } from "../parts/phase.js";
import { returnButton } from "./joining.js";
import { leaveOutButton } from "./leaving.js";
import { absence, dropPhoneButton } from "./people.js";
import { isLeading, isOnLastPhase } from "./race.js";
import { startNote, stays, whyIdle } from "./roster.js";

/**
 * Return a list of phrases that say what a seat's row shows with icons and numbers.
 * @param {Table} table
 * @param {number} place
 */
export function seatFacts(table, place) {
  const seat = table.seats[place];
  const facts = [
    isLeading(table, place) && say("page.leads"),
    isOnLastPhase(table, place) && say("page.on_last_phase"),
    seat.playing && goalName(seat.goal, table.rules),
    (!seat.playing || !seat.left.length || table.rules.phase_order === "any") &&
      progressName(seat, table.rules),
    seat.playing
      ? say("page.cards", { count: seat.cards })
      : say(`page.idle.${whyIdle(table, place)}`),
    startNote(seat),
    table.scored && say("page.points", { count: seat.points }),
    seat.skips > 0 && say("page.turns_to_lose", { count: seat.skips }),
    table.dealer === place && say("page.dealer"),
    seat.bot && stays(table, place) && say("page.bot_level", { level: say(`bot.${seat.bot}`) }),
    seat.playing && table.roster.leaving.includes(place) && say("page.last_round_here"),
    seat.timeouts > 0 && say("page.timeouts", { count: seat.timeouts }),
    seat.stand_in && say("page.bot_stands_in"),
    absence(seat),
  ];
  return facts.filter(Boolean);
}

/**
 * @param {TableClient} client
 * @param {Table} table
 * @param {number} place
 */
export function standInButton(client, { seats }, place) {
  const { id, name, away, awaited, stand_in } = seats[place];
  const isOwn = client.seats.includes(place);
  const send = (/** @type {"hand_to_bot" | "take_from_bot"} */ operation) => () =>
    client.call(place, operation, { seat_id: id }).then(closeSheet);
  if (stand_in)
    return (
      client.playableSeats.includes(place) &&
      button("primary", say("page.take_back", { name }), send("take_from_bot"))
    );
  if (!client.seats.length || !(away || isOwn)) return false;
  const forOther = say(awaited ? "page.bot_for.awaited" : "page.bot_for", { name });
  return button("plain", isOwn ? say("page.bot_for_me") : forOther, send("hand_to_bot"));
}

/**
 * Open a sheet with a player's details: their groups as full cards, and their last turn in words.
 * @param {TableClient} client
 * @param {number} place
 * @param {Table | null} ended The finished round's final state, if that is on the screen.
 */
export function showSeat(client, place, ended) {
  openSheet(() => {
    const table = ended ?? client.table;
    if (table?.status !== "playing") return null;
    const seat = table.seats[place];
    const names = table.seats.map(({ name }) => name);
    const laid = table.melds.filter(({ owner }) => owner === place).map(meldRow);
    const turn = latestTurn(table.events, place).map((event) =>
      eventLine(event, names, table.melds),
    );
    const { phases, phase_order: order } = table.rules;
    const left = seat.left.map((value) => h("li", { value }, phaseName(phases[value - 1])));
    const actions = [
      returnButton(client, table, place) || leaveOutButton(client, table, place),
      seat.playing && standInButton(client, table, place),
    ];
    return {
      title: seat.name,
      body: [
        h("p", null, seatFacts(table, place).join(" · ")),
        h(
          "div.groups.large",
          null,
          seat.opened ? laid : seat.goal !== null && phaseSlots(phases[seat.goal - 1]),
        ),
        turn.length > 0 && h("ul.log", null, turn),
        order === "any" &&
          left.length > 0 && [h("h3", null, say("page.choice.left")), h("ol.numbered", null, left)],
        !ended && dropPhoneButton(client, table, seat),
      ],
      actions: !ended && actions.some(Boolean) && actions,
    };
  });
}
