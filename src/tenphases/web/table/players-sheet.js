/**
 * The sheet that lists a game's present and past players, with buttons to add one, leave and
 * return.
 */
/** @import {Start} from "./adding.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { avatar } from "../parts/avatar.js";
import { nameTag } from "../parts/controls.js";
import { progressName } from "../parts/phase.js";
import { addButtons } from "./adding.js";
import { openOffer, possibleStart, returnButton, startField } from "./joining.js";
import { leaveButton, leaveOutButton } from "./leaving.js";
import { absence } from "./people.js";
import { startNote, whyIdle } from "./roster.js";

/** @param {TableClient} client */
export function showPlayers(client) {
  /** @type {Start} */
  let wished = {};
  const choose = (/** @type {Start} */ start) => {
    wished = start;
  };
  openSheet(() => {
    const { table } = client;
    if (table?.status !== "playing") return null;
    const rows = table.seats.map((seat, place) => {
      const facts = [
        progressName(seat, table.rules),
        startNote(seat),
        !seat.playing && say(`page.idle.${whyIdle(table, place)}`),
        seat.playing && table.roster.leaving.includes(place) && say("page.last_round_here"),
        absence(seat),
      ];
      return h(
        "li",
        { key: seat.id },
        avatar(seat),
        h("div", null, nameTag(seat.name), h("small", null, facts.filter(Boolean).join(" · "))),
        returnButton(client, table, place, true) ||
          leaveButton(client, table, place, true) ||
          leaveOutButton(client, table, place, true),
      );
    });
    const offer = client.may("host") && openOffer(table);
    const start = offer && possibleStart(offer, wished);
    return {
      title: say("page.who_plays"),
      body: [
        h("ol.game-seats", null, rows),
        offer &&
          start && [
            h("h3", null, say("page.add_player")),
            startField(table, offer, start, choose),
            addButtons(client, table, start),
          ],
      ],
    };
  });
}
