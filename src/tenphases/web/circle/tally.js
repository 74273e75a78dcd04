/** @import {Circle, Member} from "../types.js" */
/** @import {CircleClient} from "./client.js" */

import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { decimal, say } from "../core/words.js";
import { nameTag } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { icon } from "../parts/icons.js";
import { showMember } from "./member-sheet.js";

/**
 * Return a member's wins divided by their expected wins, or 0 before their first game. One is added
 * to both, so that a single lucky game does not outrank a long good record.
 * @param {Member} member
 */
function merit({ games, wins, expected_wins }) {
  return games && (wins + 1) / (expected_wins + 1);
}

/**
 * Return the members sorted by their wins relative to their expected wins, best first.
 * @param {Member[]} members
 */
export function ranked(members) {
  return [...members].sort((a, b) => merit(b) - merit(a) || a.id - b.id);
}

/**
 * Return the members' wins as a table. A row opens that person's sheet.
 * @param {CircleClient} client
 * @param {Circle} circle
 */
export function tallyTable(client, { members, founder, streak }) {
  const { own } = client;
  const rows = ranked(members).map(({ id, name, look, phone, games, wins, expected_wins }) => {
    const facts = backend.reachesOtherDevices && [
      own.includes(id) && say(own.length > 1 ? "page.this_device" : "page.you"),
      id === founder && say("page.circle.founder"),
      !phone && say("page.circle.has_no_phone"),
    ];
    const who = h(
      "button.member",
      { type: "button", onclick: () => showMember(client, id) },
      emblem(look),
      h("span", null, nameTag(name), h("small", null, (facts || []).filter(Boolean).join(" · "))),
    );
    const outOf = games > 0 && h("small", null, say("page.circle.of_games", { count: games }));
    const numbers = [
      h("td", null, h("div.wins", null, wins), outOf),
      h("td", null, decimal(expected_wins)),
    ];
    return h("tr", { key: id }, h("th", { scope: "row" }, who), numbers);
  });
  const heads = ["who", "wins", "expected"].map((key) =>
    h("th", { scope: "col" }, say(`page.circle.column.${key}`)),
  );
  const leader = members.find(({ id }) => id === streak?.member);
  return [
    h("table.tally", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
    members.some(({ games }) => games) &&
      h("p.tally-note", null, h("small", null, say("page.circle.expected.about"))),
    leader &&
      streak &&
      h(
        "p.callout.streak",
        null,
        icon("trophy"),
        streak.wins > 1
          ? say("page.circle.streak", { name: leader.name, count: streak.wins })
          : say("page.circle.last_win", { name: leader.name }),
      ),
  ];
}

/** @param {Circle} circle */
export function recordsPanel({ records, members }) {
  const items = records.map(({ kind, member, value }) => {
    const holder = members.find(({ id }) => id === member);
    const feat = h("small", null, say(`page.circle.record.${kind}`, { count: value }));
    return (
      holder &&
      h("li", { key: kind }, emblem(holder.look), h("span", null, nameTag(holder.name), feat))
    );
  });
  const heading = h("h2", null, say("page.circle.records"));
  const list = h("ul.records", null, items);
  return records.length > 0 && h("section.panel", { key: "records" }, heading, list);
}
