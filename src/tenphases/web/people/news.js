/**
 * Tells each phone, once, the news about its circles' people: who was let in, left or was removed.
 */
/** @import {Notice, OwnCircle} from "../types.js" */
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { notice as toast } from "../core/voice.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { cache } from "../phone/cache.js";
import { heldIn, tokensByCircle } from "../phone/rooms.js";

/**
 * How many notices to remember as shown. It exceeds what the backend lists for a circle and a game.
 */
const MOST_REMEMBERED = 300;

/**
 * Return the sentence for a notice, such as that one person let another in.
 * @param {Notice} notice
 */
export function noticeLine({ kind, person, by }) {
  if (!by && (kind === "let_in" || kind === "returned"))
    return say(`page.news.${kind}.operator`, { name: person.name });
  return say(`page.news.${kind}`, { name: person.name, by: by?.name ?? "" });
}

/**
 * Show a circle's and a game's unseen notices in a toast, which does not interrupt play.
 * @param {OwnCircle} circle
 * @param {Notice[]} ofGame
 */
export function toastNews(circle, ofGame) {
  const news = untold(circle, ofGame);
  if (!news.length) return;
  toast(news.map(noticeLine).join(" "));
  markTold(circle, news);
}

/**
 * Return a sheet of the unseen notices in `circles`, or null. It is for screens with no game in
 * play.
 * @param {OwnCircle[]} circles
 * @returns {import("../core/sheet.js").Sheet | null}
 */
export function newsSheet(circles) {
  const all = circles.map((circle) => ({ circle, news: untold(circle, []) }));
  const fresh = all.filter(({ news }) => news.length);
  if (!fresh.length) return null;
  const onclose = () => {
    for (const { circle, news } of fresh) markTold(circle, news);
  };
  const body = fresh.map(({ circle, news }) => {
    const { name } = cache.get(circle.id);
    const lines = news.map((each) => h("li", null, noticeLine(each)));
    return [name && h("h3", null, h("bdi", null, name)), h("ul.log", null, lines)];
  });
  const actions = button("primary", say("page.news.fine"), onclose, { "data-first-focus": true });
  return { title: say("page.news"), body, actions, onclose };
}

/**
 * @param {OwnCircle} circle
 * @param {Notice[]} more
 */
function untold(circle, more) {
  // A former token is told by the question that it is asked, and a waiting one has no person yet.
  const held = [...heldIn(circle), ...heldIn(circle, "departed")];
  if (!held.length || !backend.reachesOtherDevices) return [];
  const { told = [] } = cache.get(circle.id);
  const isHere = (/** @type {{id: number} | null} */ who) =>
    held.some(({ person }) => person.id === who?.id);
  const isAsked = (/** @type {Notice} */ { kind, person }) =>
    (kind === "let_in" || kind === "no_phone") &&
    heldIn(circle, "former").some((each) => each.person.id === person.id);
  const all = new Map([...circle.notices, ...more].map((each) => [keyOf(each), each]));
  const news = [...all.values()]
    .filter((each) => !told.includes(keyOf(each)) && !isAsked(each))
    .filter(({ kind, person, by }) => {
      // Whoever opened a link or made a claim knows of it. Whoever handed a pad on does not know
      // when its link was opened.
      if (kind === "keeps_pad") return !isHere(person);
      return !isHere(by) && !(kind === "let_in" && isHere(person));
    });
  if (!news.length) return [];
  const kept = tokensByCircle().filter(({ token }) => held.some((each) => each.token === token));
  const since = Math.min(...kept.map(({ at }) => at)) / 1000;
  return news.filter(({ at }) => at > since).sort((a, b) => a.at - b.at);
}

/**
 * @param {OwnCircle} circle
 * @param {Notice[]} news
 */
function markTold({ id }, news) {
  const { told = [] } = cache.get(id);
  cache.update(id, { told: [...told, ...news.map(keyOf)].slice(-MOST_REMEMBERED) });
}

/** @param {Notice} notice */
function keyOf({ kind, person, at }) {
  return `${kind} ${person.id} ${at}`;
}
