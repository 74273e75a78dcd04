/** The worker: it starts Python, and gives `tenphases.pocket.backend` one message at a time. */
import { startPython } from "./boot.js";
import { causeOf } from "./connection.js";
import * as stored from "./database.js";
import { DownloadFailed } from "./downloads.js";

const otherTabs = new BroadcastChannel("tenphases");
let language = "en";
let alarm = 0;

/**
 * @param {keyof typeof stored} name
 * @param {string} written Its arguments.
 */
async function database(name, written) {
  try {
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: nothing is bundled
    const result = await Reflect.apply(stored[name], null, JSON.parse(written));
    if (result === true) {
      otherTabs.postMessage(null);
      postMessage({ isStorageLost: false });
    }
    return JSON.stringify({ result });
  } catch (error) {
    const fault = causeOf(error);
    if (fault === "failed") postMessage({ isStorageLost: true });
    return JSON.stringify({ fault });
  }
}

async function start() {
  // Pyodide avoids WebAssembly's garbage collection on iOS, where it crashes. It tells an iPad from
  // a Mac by `navigator.maxTouchPoints`, which a worker lacks, so the page puts that in its name.
  Object.defineProperty(navigator, "maxTouchPoints", { value: Number(self.name.split(":")[1]) });
  const pyodide = await startPython((progress) => postMessage({ progress }));
  const post = (/** @type {number} */ link, /** @type {string} */ message) =>
    postMessage({ link, message });
  const pocket = pyodide.pyimport("tenphases.pocket.backend").Pocket(database, post);
  postMessage({ isReady: true });
  return pocket;
}

const started = start();
let queue = started.catch((error) => {
  console.error(error);
  postMessage({ failure: error instanceof DownloadFailed ? "download" : "browser" });
});

/** Wait until Python is free, and return what frees it again. */
async function takeTurn() {
  const before = queue;
  let release = () => {};
  queue = new Promise((resolve) => {
    release = () => resolve(null);
  });
  await before;
  return release;
}

/** @param {{id?: number, message: object, file?: ArrayBuffer, language?: string}} request */
async function enqueue({ id, message, file, language: chosen = language }) {
  language = chosen;
  let release = await takeTurn();
  const pause = async (/** @type {number} */ share) => {
    postMessage({ share });
    release();
    await new Promise((resolve) => setTimeout(resolve)); // for the messages that have come
    release = await takeTurn();
  };
  try {
    const pocket = await started.catch(() => null);
    if (!pocket) return;
    const coroutine = pocket.receive(JSON.stringify({ ...message, language }), file, pause);
    postMessage({ id, outcome: await coroutine });
    coroutine.destroy();
    clearTimeout(alarm);
    const seconds = pocket.seconds_to_wake();
    if (Number.isFinite(seconds)) alarm = setTimeout(wake, 1000 * seconds);
  } catch (error) {
    console.error(error);
    postMessage({ failure: "crash" });
  } finally {
    release();
  }
}

function wake() {
  enqueue({ message: { type: "wake" } });
}

self.onmessage = ({ data }) => enqueue(data);
otherTabs.onmessage = () => enqueue({ message: { type: "changed" } });
