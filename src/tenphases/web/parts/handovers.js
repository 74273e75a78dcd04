/** A person who moved on another's word: telling the others, and taking them back. */
/** @import {Claimable} from "./claims.js" */
import { isPassing } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { cache } from "../phone/cache.js";
import { addToken } from "../phone/rooms.js";
import { button } from "./controls.js";

/**
 * @param {Claimable} room
 * @param {number} holder
 */
export function nameIn({ people }, holder) {
  return people.find(({ id }) => id === holder)?.name ?? "";
}

/**
 * Each device is told once, even if it was away at the time.
 * @param {Claimable} room
 */
export function handoverSheet(room) {
  const { key, own, kind } = room;
  const { told = 0, lost = {} } = cache.get(key);
  // A founder may let the whole family back in, one by one, every week.
  const isOwnDoing = (/** @type {string} */ by) =>
    kind === "member" && own.some((id) => nameIn(room, id) === by);
  const news = room.handovers
    .filter(({ until, holder }) => until > told && !own.includes(holder))
    .filter(({ holder, approved_by: by }) => holder in lost || (own.length && !isOwnDoing(by)));
  if (!news.length) return null;
  const onclose = () => cache.update(key, { told: Math.max(...news.map(({ until }) => until)) });
  const isOurs = news.some(({ holder }) => holder in lost);
  const names = [...new Set(news.map(({ holder }) => nameIn(room, holder)))];
  const by = listOf([...new Set(news.map(({ approved_by }) => approved_by))]);
  return {
    title: say(`page.handover.title${names.length > 1 ? ".several" : ""}`, { name: listOf(names) }),
    body: h("p", null, say("page.handover.about", { by })),
    actions: [
      button(isOurs ? "plain" : "primary", say("page.handover.fine"), onclose),
      isOurs && reclaimButtons(room),
    ],
    onclose,
    ignoresOutside: isOurs,
  };
}

/** @param {Claimable} room */
export function reclaimButtons(room) {
  const { lost = {} } = cache.get(room.key);
  return room.handovers
    .filter(({ holder }) => holder in lost)
    .map(({ holder }) => {
      const label = say("page.handover.undo", { name: nameIn(room, holder) });
      return button("primary", label, () => reclaim(room, holder), { key: `reclaim-${holder}` });
    });
}

/**
 * @param {Claimable} room
 * @param {number} holder
 */
async function reclaim(room, holder) {
  const { key } = room;
  const { [holder]: token, ...others } = cache.get(key).lost ?? {};
  try {
    await room.reclaim(token);
  } catch (error) {
    if (!isPassing(error)) cache.update(key, { lost: others });
    throw error;
  }
  addToken(key, token);
  cache.update(key, { lost: others });
  closeSheet();
}
