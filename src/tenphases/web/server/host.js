/** A server as the page's host: HTTP for calls, and a WebSocket or polling for each link. */
/** @import {Host, Operation} from "../core/host.js" */
import { ROUTES } from "../routes.js";
import { send } from "./http.js";
import { ServerLink } from "./link.js";
import { push } from "./push.js";

/** @type {Host} */
export const serverHost = {
  reachesOtherDevices: true,
  call,
  follow: (kind, code, listener) => new ServerLink(`${kind}s/${code}`, listener),
  download: (name, request) => routed(name, request).url,
  ready: async () => {},
  addressOf: (path) => path,
  currentPath: () => location.pathname + location.search,
  push,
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

/** @type {Host["call"]} */
function call(name, request, token) {
  const { method, url, body } = routed(name, request);
  return send(method, url, body, token);
}
