/** A table's players on the race track, which shows their progress through the phases. */
/** @import {Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { phaseList } from "../parts/phase.js";
import { hasRace, lanes, leadsAmong, runnersOf } from "../parts/track.js";
import { placesShown } from "./roster.js";

/**
 * Return the table's players as runners for `track` or `lanes`.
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
 * @param {Table} table
 * @param {number} place
 */
export function isLeading(table, place) {
  return leadsAmong(table, placesShown(table), place);
}

/**
 * Return whether a seat is on the phase that can win the game.
 * @param {Table} table
 * @param {number} place
 */
export function isOnLastPhase({ rules, seats }, place) {
  return hasRace(rules) && seats[place].playing && seats[place].left.length === 1;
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
