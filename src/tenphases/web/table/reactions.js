/** @import {Table} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { REACTIONS } from "../engine.js";
import { isCharacter } from "../parts/avatar.js";
import { button, toggle } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { own } from "../phone/own.js";

/**
 * A bot comments on about one in `REMARK_EVERY` occasions, and its comment stays for at most
 * `REMARK_LASTS` events.
 */
const [REMARK_EVERY, REMARK_LASTS] = [5, 5];

/**
 * Return whether any person at the table plays on another device.
 * @param {Turn["client"]} client
 * @param {Table} table
 */
export function hasCompany(client, table) {
  return table.seats.filter(({ bot }) => !bot).length > client.seats.length;
}

/** @param {Turn} turn */
export function reactButton({ client, table }) {
  const buttons = () =>
    REACTIONS.map((reaction) =>
      button("plain", say(`page.reaction.${reaction}`), () => {
        closeSheet();
        return client.call(table.seat, "react", { reaction });
      }),
    );
  const offer = () =>
    openSheet(() => ({
      title: say("page.react"),
      body: [h("div.reactions", null, buttons()), muteField()],
    }));
  return iconButton("react", say("page.react"), offer, { "data-caption": say("page.react") });
}

export function muteField() {
  return toggle(say("page.reactions.show"), !isMuted(), (on) => own.set("no-reactions", !on));
}

function isMuted() {
  return Boolean(own.get("no-reactions"));
}

/**
 * @param {Table} table
 * @param {number} place
 */
export function reactionBubble(table, place) {
  if (isMuted()) return false;
  const shown = table.reactions.find(({ seat }) => seat === place);
  if (!shown) return isCharacter(table.seats[place]) && botRemark(table, place);
  const words = say(`page.reaction.${shown.reaction}`);
  return h("span.reaction", { key: shown.at, "aria-hidden": true }, words);
}

/**
 * Return a speech bubble with a bot's occasional comment on being skipped, opening or going out, or
 * false. It depends only on the table, so every device shows the same comment.
 * @param {Table} table
 * @param {number} place
 */
function botRemark({ events, event_count, round, stage, turn, seats }, place) {
  const recent = events.slice(-REMARK_LASTS);
  /** @type {(string | false)[]} */
  const causes = recent.map(({ kind, seat, target }) => {
    if (kind === "skip" && target === place) return "skipped";
    return kind === "open" && seat === place && "opened";
  });
  causes.push(stage === "over" && turn === place && "out");
  const first = event_count - recent.length + round;
  const at = causes.findIndex((cause, step) => cause && (first + step) % REMARK_EVERY === 0);
  if (at < 0) return false;
  const words = say(`page.bot_says.${seats[place].bot}.${causes[at]}`);
  return h("span.reaction.remark", { key: first + at, "aria-hidden": true }, words);
}

/**
 * @param {Table} old
 * @param {Table} table
 */
export function announceReactions(old, { reactions, seats }) {
  for (const { seat, reaction, at } of isMuted() ? [] : reactions) {
    if (!old.reactions.some((each) => each.at === at))
      announce(`${seats[seat].name}: ${say(`page.reaction.${reaction}`)}`);
  }
}
