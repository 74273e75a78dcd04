/**
 * Converts what releases 1.0 and 1.1 kept in localStorage. No other module knows those shapes.
 *
 * An old key is removed only once its contents are saved under the new ones, and converting it
 * twice changes nothing. So two tabs may do it at once, and it may be cut short.
 */
import { cache } from "./cache.js";
import { own } from "./own.js";
import { keepResult } from "./results.js";
import { isOver } from "./rooms.js";
import { isAllSaved, Store } from "./storage.js";
import { tokens } from "./tokens.js";
import { unsent } from "./unsent.js";

const SETTINGS = /** @type {const} */ ([
  "name",
  "language",
  "large-print",
  "muted",
  "no-reactions",
  "push",
  "order",
  "address",
  "guided-offered",
  "bot-game",
]);
const CACHED = [
  ...["names", "over", "gone", "name", "link"],
  ...["seen", "briefed", "timeouts", "covered", "arranged"],
];
/** Release 1.0 stored no round with its ticks, so they stand until the keeper finishes one. */
const ANY_ROUND = Number.MAX_SAFE_INTEGER;

/**
 * By what an old key has before its dot, the function that converts it. They run in this order.
 * @type {Record<string, (value: any, id: string) => void>}
 */
const CONVERTERS = {
  circles: (rooms) => convertRooms(rooms),
  tables: (rooms) => convertRooms(rooms, "table"),
  pads: (rooms) => convertRooms(rooms, "pad"),
  outbox(/** @type {import("./unsent.js").UnsentRound[]} */ rounds, code) {
    const token = tokens.of(code).at(-1); // release 1.0 named none
    const all = [...(unsent.get("rounds", code) ?? []), ...rounds];
    const byRound = new Map(all.map((each) => [each.round, { token, ...each }]));
    const inOrder = [...byRound.values()].sort((a, b) => a.round - b.round);
    unsent.set("rounds", code, inOrder);
  },
  stranded(rounds, code) {
    const all = [...(unsent.get("stranded", code) ?? []), ...rounds];
    const distinct = new Map(all.map((each) => [JSON.stringify(each), each]));
    unsent.set("stranded", code, [...distinct.values()]);
  },
  ticks: ({ round = ANY_ROUND, ...lines }, code) => unsent.set("ticks", code, { round, lines }),
  attempt({ ticket, secret, isDone }) {
    if (isDone) cache.setItem("redeemed", ticket);
    else unsent.set("attempt", ticket, { secret });
  },
  summary({ game, seats }, code) {
    if (seats.length) keepResult(game);
    cache.update(code, { kind: game.kind, summary: game, seats, over: isOver(game) });
  },
  arranged(hand, seat) {
    const [code] = hand.deal.split("/");
    cache.update(code, { arranged: { [seat]: hand, ...cache.get(code).arranged } });
  },
  taught(lessons) {
    for (const lesson of lessons) own.set(`taught.${lesson}`, true);
  },
  "phase-lists"(lists) {
    for (const { id, name, phases } of lists) own.set(`list.${id}`, { name, phases });
  },
  ...Object.fromEntries(SETTINGS.map((name) => [name, (value) => own.set(name, value)])),
  "push-key": (key) => cache.setItem("push-key", key),
  "last-pads"() {},
  "card-points"() {},
};

const old = new Store("");

/** Convert the old keys now, and again whenever an open tab of an old release writes one. */
export function upgradeStorage() {
  for (const [key, value] of oldEntries()) convert(key, value);
  addEventListener("storage", ({ key }) => {
    const name = key?.match(/^tenphases\.(.+)/)?.[1] ?? "";
    // An old tab would write its lessons again at each removal, so those wait for the next start.
    const value = orderOf(name) < 0 || name === "taught" ? null : old.get(name);
    if (value !== null) convert(name, value);
  });
}

function oldEntries() {
  const entries = old.entries().filter(([key]) => orderOf(key) >= 0);
  return entries.sort(([a], [b]) => orderOf(a) - orderOf(b));
}

/** @param {string} key */
function orderOf(key) {
  return Object.keys(CONVERTERS).indexOf(key.split(".")[0]);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function convert(key, value) {
  const [name, id] = key.split(".");
  try {
    CONVERTERS[name](value, id);
  } catch (error) {
    return console.warn(`The stored ${key} is damaged, and is left as it is.`, error);
  }
  const isUnchanged = JSON.stringify(old.get(key)) === JSON.stringify(value);
  if (isAllSaved() && isUnchanged) old.set(key, null);
}

/**
 * @param {Record<string, any>} rooms
 * @param {"table" | "pad"} [kind] None for circles.
 */
function convertRooms(rooms, kind) {
  for (const [code, room] of Object.entries(rooms)) {
    /** @type {string[]} */
    const live = room.tokens;
    /** @type {string[]} */
    const idle = [room.claim?.token ?? [], Object.values(room.lost ?? {})].flat();
    for (const [place, token] of [...idle, ...live].entries())
      tokens.add(code, token, (room.touched ?? 0) + place);
    if (room.unsent) unsent.set("move", code, room.unsent);
    if (room.hidden) own.set(`dropped.${code}`, true);
    if (kind === "pad" && !room.gone) own.set(`followed.${code}`, true);
    const fields = Object.entries(room).filter(([field]) => CACHED.includes(field));
    const ofGame = kind && { kind, tokens: live, listed: live.length > 0 };
    cache.update(code, { ...Object.fromEntries(fields), ...ofGame, ...cache.get(code) });
  }
}
