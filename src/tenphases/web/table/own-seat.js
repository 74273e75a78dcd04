/** A player's choice of their own name, colour and emblem, in the lobby. */
/** @import {Seat} from "../types.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { backOneSheet, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { oneLineForm, textBox } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { icon } from "../parts/icons.js";
import { lookPicker } from "../parts/look-picker.js";

/**
 * Return the seat's emblem as a button that opens a sheet to change the player's name and look.
 * @param {TableClient} client
 * @param {Seat} seat
 */
export function ownSeatButton(client, seat) {
  const label = say("page.own_seat", { name: seat.name });
  const props = { type: "button", "aria-label": label, onclick: () => showOwnSeat(client, seat) };
  return h("button.own-look", props, emblem(seat.look), icon("edit"));
}

/**
 * @param {TableClient} client
 * @param {Seat} seat
 */
function showOwnSeat(client, { id, name }) {
  const typed = { name };
  openSheet(() => {
    const seats = client.table?.status === "lobby" ? client.table.seats : [];
    const place = seats.findIndex((each) => each.id === id);
    if (place < 0) return null;
    const change = (/** @type {{name?: string, look?: number}} */ changes) =>
      client.call(place, "change_seat", { seat_id: id, ...changes });
    const taken = seats.filter((each) => each.id !== id).map(({ look }) => look);
    const type = (/** @type {string} */ text) => Object.assign(typed, { name: text });
    const box = textBox(say("page.name"), typed.name, type, { dir: "auto" });
    return {
      title: say("page.own_seat", { name }),
      body: [
        oneLineForm(box, say("page.save"), () => change(typed).then(backOneSheet)),
        lookPicker(seats[place].look, taken, (look) => change({ look })),
      ],
    };
  });
}
