/** Where the game's other edition is, as the page's own head says. */

/** The address of the server's pocket edition, if it has one. It needs HTTPS to work offline. */
export const POCKET_URL =
  isSecureContext && document.querySelector('meta[name="pocket"]') ? "/pocket/" : null;

/** In the pocket edition, the address of a server for playing with friends, if it knows one. */
export const SERVER_URL =
  document.querySelector('meta[name="server"]')?.getAttribute("content") ?? null;

/** Whether this is a pocket edition at a server's own origin, so that the two share localStorage. */
export const isBesideServer =
  SERVER_URL !== null && new URL(SERVER_URL, location.href).origin === location.origin;
