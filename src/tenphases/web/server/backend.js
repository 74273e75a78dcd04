/** A server as the page's backend: a WebSocket or polling for each link, and HTTP for other calls. */
/** @import {Backend, Operation} from "../core/backend.js" */

import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { isAppleHomeScreenApp, saveFile } from "../core/download.js";
import { lazily } from "../core/lazy.js";
import { say } from "../core/words.js";
import { shareBox } from "../parts/sharing.js";
import { ROUTES, SOCKET_CALLS } from "../routes.js";
import { send } from "./http.js";
import { ServerLink } from "./link.js";
import { push } from "./push.js";
import { callBySocket } from "./socket.js";

const hasTunnel = document.querySelector('meta[name="tunnel"]') !== null;

/** @type {Backend} */
export const serverBackend = {
  reachesOtherDevices: true,
  call,
  follow: (kind, code, listener) => new ServerLink(`${kind}s/${code}`, listener),
  download(name, request) {
    const { url } = routed(name, request);
    return isAppleHomeScreenApp ? () => saveFrom(url) : url;
  },
  ready: async () => {},
  addressOf: (path) => path,
  currentPath: () => location.pathname + location.search,
  hasTunnel: hasTunnel && location.protocol === "https:", // not for those on the home network
  push: hasTunnel ? undefined : push,
};

/**
 * What the address does not take of a request is its body.
 * @param {Operation} name
 * @param {Record<string, any>} request
 */
function routed(name, request) {
  const [method, pattern] = ROUTES[name];
  const body = { ...request };
  const url = pattern.replace(/\{(\w+)\}/g, (_, field) => {
    delete body[field];
    return encodeURIComponent(request[field]);
  });
  return { method, url, body };
}

/** @param {string} url A file's, which needs no token, and so opens in Safari too. */
async function saveFrom(url) {
  const inSafari = [
    h("p", null, say("page.file.in_safari")),
    shareBox(say("page.link"), { url: location.origin + url }),
  ];
  await saveFile(await send("GET", url, {}), inSafari);
}

/** @type {Backend["call"]} */
async function call(name, request, token) {
  const { method, url, body } = routed(name, request);
  if (SOCKET_CALLS.includes(name)) {
    const room = url.split("/").slice(2, 4).join("/");
    // With no answer it is sent again by HTTP. A repeat changes nothing twice.
    const answer = await callBySocket(room, token ?? null, name, request);
    if (answer) return answer;
  }
  try {
    return await send(method, url, body, token);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "password_needed")) throw error;
    if (!(await (await lazily(import("./password.js"))).askPassword())) throw error;
    return send(method, url, body, token);
  }
}
