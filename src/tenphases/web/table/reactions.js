/** @import {Table} from "../types.js" */
/** @import {Turn} from "./turn.js" */
import { h } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { REACTIONS } from "../engine.js";
import { button, toggle } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { own } from "../phone/own.js";

/**
 * Whether there is someone on another device.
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
export function reactionBubble({ reactions }, place) {
  const shown = !isMuted() && reactions.find(({ seat }) => seat === place);
  const words = shown && say(`page.reaction.${shown.reaction}`);
  return shown && h("span.reaction", { key: shown.at, "aria-hidden": true }, words);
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
