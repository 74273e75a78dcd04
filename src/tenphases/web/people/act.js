/** @import {Requests} from "../types.js" */
import { call } from "../core/api.js";
import { refreshScreen } from "../core/repeating.js";
import { refreshCircle } from "./refresh.js";

/**
 * Call one of a circle's operations on people, and then show how things stand, even if refused.
 * @template {keyof Requests} Name
 * @param {string} id The circle's.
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
