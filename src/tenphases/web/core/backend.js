/** @import {Child} from "./dom.js" */
/**
 * The page runs against either of two backends: a server, or a worker in this very browser.
 *
 * @typedef {"table" | "pad"} RoomKind
 * @typedef {object} Listener
 * @property {() => {token: string | null, seen?: number}} hello Who is following.
 * @property {(message: any, isFirst: boolean) => void} onmessage
 * @property {() => void} onchange The link's `state` has changed.
 * @property {(code: string) => void} onrefused For good: `bad_token`, `damaged` or `no_such_room`.
 *
 * @typedef {object} Link
 * @property {"connecting" | "up" | "down"} state
 * @property {(message: {type: "seen", round: number}) => void} send
 * @property {() => void} close
 *
 * @typedef {object} Backend
 * @property {boolean} reachesOtherDevices Without that, nothing that needs them is offered.
 * @property {boolean} [hasTunnel] Whether the page came through one, whose address may change.
 * @property {(name: Operation, request: any, token?: string | null) => Promise<any>} call
 * @property {(kind: RoomKind, code: string, listener: Listener) => Link} follow
 * @property {(name: Operation, request: any) => string | (() => Promise<void>)} download The
 *   address of an answer that is a file, or else what saves it.
 * @property {() => Promise<void>} ready Settles once a call would be answered promptly.
 * @property {(path: string) => string} addressOf What the address bar shows for a screen's path.
 * @property {() => string} currentPath
 * @property {{enter: () => unknown, notes: () => Child, links: () => Child}} [front] The backend's own
 *   parts of the front page.
 * @property {{notes: () => Child, inviting: () => Child}} [operator] What the person who runs the
 *   server gets on the front page, and under an invitation.
 * @property {{field: () => Child, renew: () => void}} [push] Reminders of one's turn.
 *
 * @typedef {keyof import("../types.js").Requests} Operation
 */

/** @type {Backend} */
export let backend;

/** @param {Backend} chosen */
export function useBackend(chosen) {
  backend = chosen;
}
