/**
 * Serves one release, whole, from its own cache. `tenphases site` puts `SITE` before this script.
 * A later release installs beside it, and takes over only when no game can be open.
 */
/** @type {any} The DOM's types, which the page needs, leave out a service worker's. */
const worker = self;
/** @type {{release: string, index: string, files: Record<string, string>}} */
// @ts-expect-error It is defined by the build.
const { release, index, files } = SITE;

const ROOT = new URL(worker.registration.scope);
const OUR_CACHES = `tenphases ${ROOT.pathname} `;
const CACHE = OUR_CACHES + release;
const PAGES = [ROOT.pathname, `${ROOT.pathname}index.html`];

/** Fetch what the cache lacks. A file that has not changed comes from an earlier release's. */
async function fill() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const filling = Object.entries(files).map(async ([name, integrity]) => {
    const url = new URL(name, ROOT).href;
    if (kept.has(url)) return;
    const answer =
      (await caches.match(url)) ??
      (await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" })));
    if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
    await cache.put(url, answer);
  });
  await Promise.all(filling);
}

async function dropOtherReleases() {
  // One of them may be a still later release's.
  if (worker.registration.installing || worker.registration.waiting) return;
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(OUR_CACHES) && name !== CACHE,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function takeOver() {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => PAGES.includes(new URL(url).pathname)).length < 2;
  if (isAlone) worker.skipWaiting();
  return isAlone;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(fill());

worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(Promise.all([dropOtherReleases(), worker.clients.claim()]));

worker.onmessage = (/** @type {any} */ event) => {
  const outcome = event.data === "take-over" ? takeOver() : fill().then(() => release);
  event.waitUntil(outcome.catch(() => false).then((answer) => event.ports[0].postMessage(answer)));
};

worker.onfetch = (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== ROOT.origin) return;
  if (PAGES.includes(pathname)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(index, { headers }));
  } else if (Object.hasOwn(files, pathname.slice(ROOT.pathname.length))) {
    const kept = caches.match(event.request, { cacheName: CACHE, ignoreVary: true });
    event.respondWith(kept.then((answer) => answer ?? fetch(event.request)));
  }
};
