/** @import {Requests} from "../types.js" */
import { call } from "../core/api.js";
import { refreshScreen } from "../core/repeating.js";
import { refreshCircle } from "./refresh.js";

/**
 * Call a circle's operation about a person, and then refresh the circle and the screen, even if the
 * call is refused.
 * @template {keyof Requests} Name
 * @param {string} id The circle's id.
 * @param {string | undefined} token
 * @param {Name} name
 * @param {Omit<Requests[Name], "code">} request
 */
export async function actInCircle(id, token, name, request) {
  try {
    await call(name, /** @type {Requests[Name]} */ ({ ...request, code: id }), token);
  } finally {
    await refreshCircle(id).catch(() => {});
    refreshScreen();
  }
}
