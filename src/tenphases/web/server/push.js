/** "Tell me when it is my turn". One switch covers all of this browser's games. */
import { call, isPassing, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { language, say } from "../core/words.js";
import { toggle } from "../parts/controls.js";
import { isOver } from "../parts/game-row.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { knownCircles, knownGames } from "../phone/rooms.js";

let queue = Promise.resolve();
/** @type {Promise<PushSubscription> | null} */
let subscribing = null;

export const push = {
  isOn,

  field() {
    const obstacle = whyNot();
    return [
      toggle(say("page.push"), isOn(), obstacle ? null : (on) => (on ? turnOn() : turnOff())),
      obstacle && h("p.aside", { key: "push" }, say(`page.push.${obstacle}`)),
    ];
  },

  /** Pass the subscription to any game that lacks it. A failure waits for the next time. */
  renew() {
    if (isOn()) inTurn(tellServer).catch(() => {});
  },
};

function whyNot() {
  if (!isSecureContext) return "insecure";
  // Only on an iPhone or an iPad does a browser say whether it was opened from the home screen.
  const isInSafari = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints;
  if (!("PushManager" in window && "serviceWorker" in navigator && "Notification" in window))
    return isInSafari ? "home_screen" : "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

function isOn() {
  return Boolean(own.get("push")) && !whyNot() && Notification.permission === "granted";
}

/** @param {() => Promise<void>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

async function turnOn() {
  // Safari asks only within the tap itself.
  if ((await Notification.requestPermission()) !== "granted") return;
  own.set("push", true);
  try {
    await inTurn(tellServer);
  } catch (error) {
    own.set("push", null);
    throw error instanceof Refusal ? error : new Refusal({ message: say("page.push.failed") });
  }
}

function turnOff() {
  own.set("push", null);
  return inTurn(async () => {
    subscribing = null;
    const registration = await navigator.serviceWorker.getRegistration("/");
    await (await registration?.pushManager.getSubscription())?.unsubscribe();
    for (const { code, who, tokens, pushed } of remindingRooms()) {
      if (!pushed) continue;
      cache.update(code, { pushed: "" });
      await Promise.allSettled(tokens.map((token) => call(`unsubscribe_${who}`, { code }, token)));
    }
  });
}

/** Return the circles and tables, each with what a person is called there. */
function remindingRooms() {
  const tables = knownGames().filter(({ kind }) => kind === "table");
  return [...knownCircles(), ...tables].map((room) => ({
    ...room,
    who: /** @type {"seat" | "member"} */ (room.kind ? "seat" : "member"),
  }));
}

async function subscribe() {
  const { key } = await call("show_push_key", {});
  await navigator.serviceWorker.register("/push-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // A server with a new database has a new key.
  if (cache.getItem("push-key") !== key) await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  cache.setItem("push-key", key);
  return made;
}

async function tellServer() {
  if (!isOn()) return;
  subscribing ??= subscribe();
  const subscription = await subscribing.catch((error) => {
    subscribing = null;
    throw error;
  });
  const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = subscription.toJSON();
  for (const { code, who, tokens, pushed, over, summary } of remindingRooms()) {
    const wanted = [endpoint, language, ...tokens].map((text) => text.slice(-8)).join();
    if (over || (summary && isOver(summary)) || pushed === wanted) continue;
    for (const token of tokens) {
      await call(`subscribe_${who}`, { code, endpoint, keys: { p256dh, auth } }, token).catch(
        (error) => {
          if (isPassing(error) || !["bad_token", "no_such_room"].includes(error.code)) throw error;
        },
      );
    }
    cache.update(code, { pushed: wanted });
  }
}
