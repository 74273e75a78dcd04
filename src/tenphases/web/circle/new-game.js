/**
 * The sheet that starts a circle's next game or score pad. The user ticks who is playing, and the
 * other choices default to those of the last game.
 */
/** @import {Circle, GameSummary} from "../types.js" */
/** @import {CircleClient} from "./client.js" */
import { about, call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { MOST_PAD_PLAYERS, MOST_SEATS } from "../engine.js";
import { button, field, nameTag, select, textBox } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { askIfMember } from "../people/namesake.js";

/**
 * @param {CircleClient} client
 * @param {"table" | "pad"} kind
 */
export async function offerGame(client, kind) {
  const known = /** @type {Circle} */ (client.circle);
  const alike = known.games.filter((game) => game.kind === kind);
  const past = alike.length ? alike : known.games;
  const last = past.find(({ status }) => status === "finished") ?? past[0];
  const { rules, ...atTable } = await choicesAt(last);
  const before = last?.players.flatMap(({ member }) => member ?? []);
  const most = kind === "pad" ? MOST_PAD_PLAYERS : MOST_SEATS;
  const everyone = known.members.length <= most ? known.members.map(({ id }) => id) : client.own;
  const game = {
    ticked: [...new Set(before ?? everyone)].slice(0, most),
    rules,
    device: client.own[0],
    guests: [""],
  };

  const guests = () => (kind === "pad" ? game.guests.filter((name) => name.trim()) : []);
  const make = async () => {
    if (!(await tickNamesakes(client.circle?.members ?? [], game))) return;
    const { ticked: members, rules, device } = game;
    const asker = members.find((id) => client.own.includes(id)) ?? null;
    const { code } = await (kind === "pad"
      ? client.call(asker, "make_circle_pad", { members, rules, guests: guests() })
      : client.call(asker, "make_circle_table", { members, rules, device, ...atTable }));
    navigate(`/${kind[0]}/${code}`);
  };
  openSheet(() => {
    const { members } = /** @type {Circle} */ (client.circle);
    game.ticked = game.ticked.filter((id) => members.some((member) => member.id === id));
    const count = game.ticked.length + guests().length;
    const isPossible = count >= (kind === "pad" ? 2 : 1) && count <= most;
    return {
      title: say("page.circle.who_is_here"),
      body: [
        h("p.aside", null, say(`page.circle.order.${kind}`, { most })),
        h(
          "div.ticks",
          null,
          members.map((member) => tick(game.ticked, member)),
        ),
        kind === "pad" ? guestBoxes(game.guests) : deviceField(members, game),
        rulesOverview(game.rules, count, (rules) => Object.assign(game, { rules })),
      ],
      actions: button("primary", say(`page.circle.make_${kind}`), make, { disabled: !isPossible }),
    };
  });
}

/**
 * Ask about each guest who has a member's name, and tick that member instead if they are meant.
 * @param {Circle["members"]} members
 * @param {{ticked: number[], guests: string[]}} game Changed in place.
 * @returns {Promise<boolean>} Whether every question was answered.
 */
async function tickNamesakes(members, game) {
  for (const [place, typed] of game.guests.entries()) {
    const meant = await askIfMember(members, typed, "guest");
    if (!meant) return false;
    if (meant.member === null) continue;
    game.guests[place] = "";
    if (!game.ticked.includes(meant.member)) game.ticked.push(meant.member);
  }
  return true;
}

/** @param {GameSummary | undefined} game */
async function choicesAt(game) {
  const name = game?.kind === "pad" ? "show_pad" : "show_table";
  const room = game && (await call(name, { code: game.code }).catch(() => null));
  const rules = room?.rules ?? (await about()).presets.home;
  if (!room || !("settings" in room)) return { rules };
  const hints_for = room.seats.flatMap(({ hints, member }) => (hints ? (member ?? []) : []));
  return { rules, settings: room.settings, hints_for };
}

/**
 * Return a member's checkbox, which shows their place in the seating order once ticked.
 * @param {number[]} ticked The ids of the ticked members, in seating order. Changed in place.
 * @param {Circle["members"][number]} member
 */
function tick(ticked, { id, name, look }) {
  const place = ticked.indexOf(id);
  const onclick = () => (place < 0 ? ticked.push(id) : ticked.splice(place, 1));
  return h(
    "button.tick",
    { type: "button", key: id, role: "checkbox", "aria-checked": place >= 0, onclick },
    emblem(look),
    nameTag(name),
    h("span.order", { "aria-hidden": true, "data-text": place < 0 ? "" : place + 1 }),
  );
}

/**
 * @param {Circle["members"]} members
 * @param {{ticked: number[], device: number}} game
 */
function deviceField(members, game) {
  const isNeeded = members.some(({ id, phone }) => !phone && game.ticked.includes(id));
  if (!isNeeded || !backend.reachesOtherDevices) return null;
  const label = say("page.circle.whose_device");
  /** @type {[string, string][]} */
  const options = members.filter(({ phone }) => phone).map(({ id, name }) => [`${id}`, name]);
  const choose = (/** @type {string} */ id) => Object.assign(game, { device: Number(id) });
  return field(label, select(label, options, `${game.device}`, choose));
}

/**
 * Return a text box for each guest's name. Typing in the last box adds an empty one, so no "add"
 * button is needed.
 * @param {string[]} guests
 */
function guestBoxes(guests) {
  return guests.map((name, place) => {
    const change = (/** @type {string} */ typed) => {
      guests[place] = typed;
      if (guests.at(-1) && guests.length < MOST_PAD_PLAYERS) guests.push("");
    };
    return textBox(say("page.circle.guest"), name, change, { dir: "auto" });
  });
}
