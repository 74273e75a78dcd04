/** A service worker that shows the server's reminders. It handles no request. */
/** @type {any} The DOM's types, which the page needs, leave out a service worker's. */
const pushWorker = self;

pushWorker.oninstall = () => pushWorker.skipWaiting();

pushWorker.onpush = (/** @type {any} */ event) => {
  const { title, body, path, lang, tag } = event.data.json();
  const options = { body, lang, tag, renotify: true, icon: "/favicon.ico", data: path };
  event.waitUntil(pushWorker.registration.showNotification(title, options));
};

pushWorker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
};

/** @param {string} path */
async function openTable(path) {
  /** @type {{url: string, focus: () => unknown}[]} */
  const tabs = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : pushWorker.clients.openWindow(path);
}
