/** The buttons that add a bot, a member of the circle, or a player on this device. */
/** @import {Person, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */
/**
 * @typedef {{head_start?: number, points?: number, replaces?: number}} Start Where a latecomer
 *   starts: with a head start and points, or in the seat of the bot whose id is `replaces`.
 */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { ask } from "../core/sheet.js";
import { say } from "../core/words.js";
import { LEVELS } from "../engine.js";
import { botCard } from "../parts/avatar.js";
import { button, nameTag } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { askName } from "../parts/name-sheet.js";
import { memberIds, tokenOfAny } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/**
 * Return the `people` who have no seat at the table, and have not left one.
 * @param {Person[]} people
 * @param {Table} table
 */
export function unseated(people, { seats }) {
  return people.filter(
    ({ id }) => !seats.some(({ person, former }) => [person, former].includes(id)),
  );
}

/**
 * @param {TableClient} client
 * @param {Table} table
 * @param {Start} [start]
 */
export function addButtons(client, table, start) {
  const members = unseated(client.access.circle?.members ?? [], table);
  const here = say(backend.reachesOtherDevices ? "page.add_here" : "page.add_player");
  const addBot = async () => {
    const choices = LEVELS.map((value) => ({ value, label: botCard(value), style: "plain" }));
    const bot = await ask(say("page.level"), choices);
    if (bot) await client.callAs("host", "add_seat", { bot, ...start });
  };
  const addMember = async () => {
    const choices = members.map(({ id, name }) => ({
      value: id,
      label: nameTag(name),
      style: "plain",
    }));
    const member = await ask(say("page.add_member"), choices);
    if (member !== null) await seatMember(client, member, start);
  };
  const addHere = () => {
    const words = { title: here, about: say("page.add_here.about"), action: say("page.add") };
    askName(words, (name) => seatNewcomer(client, name, start));
  };
  return h(
    "div.button-row",
    null,
    client.may("host") &&
      button("plain", [icon("bot"), say("page.add_bot")], addBot, { key: "bot" }),
    members.length > 0 &&
      button("plain", [icon("circle"), say("page.add_member")], addMember, { key: "member" }),
    button("plain", [icon("friends"), here], addHere, { key: "here" }),
  );
}

/**
 * Seat a new person, who plays on this device.
 * @param {TableClient} client
 * @param {string} name
 * @param {Start} [start]
 */
export async function seatNewcomer(client, name, start) {
  const seated = await client.callAs("host", "add_seat", { name, ...start });
  if ("token" in seated) tokens.add(client.code, seated.token);
  await client.access.refresh();
}

/**
 * Seat a member of the table's circle. In a lobby this uses the member's own token or any other
 * member's. In a game in play, when `start` is given, it acts as the host.
 * @param {TableClient} client
 * @param {number} member
 * @param {Start} [start]
 */
export async function seatMember(client, member, start) {
  const { code, access } = client;
  const members = memberIds(access.circle);
  if (start) await client.callAs("host", "add_seat", { member, ...start });
  else await call("add_seat", { code, member }, tokenOfAny(access.circle, [member, ...members]));
  await access.refresh();
}
