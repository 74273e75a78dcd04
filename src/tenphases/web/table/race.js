/** Where the players of a table stand in the race. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { phaseList } from "../parts/phase.js";
import { hasRace, lanes, runnersOf } from "../parts/track.js";
import { placesShown } from "./roster.js";

/**
 * @param {Table} table
 * @param {number[]} [own] This device's seats.
 */
export function tableRunners(table, own) {
  return runnersOf(table, table.seats, placesShown(table), own).map((runner) => ({
    ...runner,
    points: table.scored ? table.seats[runner.seat].points : undefined,
  }));
}

/**
 * Return whether a seat is ahead, and whether it is on the phase that can win the game.
 * @param {Table} table
 * @param {number} place
 */
export function standingOf(table, place) {
  const { playing, left } = table.seats[place];
  const leads = tableRunners(table).some(({ seat, leads }) => leads && seat === place);
  return { leads, isOnLast: hasRace(table.rules) && playing && left.length === 1 };
}

/** @param {TableClient} client */
export function showRace(client) {
  openSheet(() => {
    const { table, seats } = client;
    if (table?.status !== "playing") return null;
    const body = [lanes(tableRunners(table, seats), table.rules), phaseList(table.rules.phases)];
    return { title: say("page.race"), body };
  });
}
