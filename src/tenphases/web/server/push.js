/** "Tell me when it is my turn". One switch covers all of this browser's games. */
import { call, isPassing, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { newQueue } from "../core/queue.js";
import { language, say } from "../core/words.js";
import { toggle } from "../parts/controls.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { heldIn, knownGames, ownCircles } from "../phone/rooms.js";

const inTurn = newQueue();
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

  /** Pass the subscription to any circle that lacks it. A failure waits for the next time. */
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
    for (const circle of ownCircles().filter(({ id }) => cache.get(id).pushed)) {
      const code = circle.id;
      cache.update(code, { pushed: "" });
      await Promise.allSettled(
        heldIn(circle).map(({ token }) => call("unsubscribe_member", { code }, token)),
      );
    }
  });
}

/** Return the circles in which a turn may come: the named ones, and those with a table in play. */
function remindingCircles() {
  const tables = knownGames().filter(({ seats, over, gone }) => seats.length && !over && !gone);
  return ownCircles().filter(
    ({ id, name }) => name || tables.some((each) => each.circle_id === id),
  );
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
  for (const circle of remindingCircles()) {
    const [code, tokens] = [circle.id, heldIn(circle).map(({ token }) => token)];
    const wanted = [endpoint, language, ...tokens].map((text) => text.slice(-8)).join();
    if (cache.get(code).pushed === wanted) continue;
    for (const token of tokens) {
      await call("subscribe_member", { code, endpoint, keys: { p256dh, auth } }, token).catch(
        (error) => {
          if (isPassing(error) || !["bad_token", "no_such_room"].includes(error.code)) throw error;
        },
      );
    }
    cache.update(code, { pushed: wanted });
  }
}
