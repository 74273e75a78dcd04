/** Where the game's other edition is, as the page's own head says. */

/** On a server's page, the address of the pocket edition if the server holds one. */
export const POCKET_URL = document.querySelector('meta[name="pocket"]') ? "/pocket/" : null;

/** In the pocket edition, the address of a server for playing with friends, if it knows one. */
export const SERVER_URL =
  document.querySelector('meta[name="server"]')?.getAttribute("content") ?? null;

/** Whether this is a pocket edition at a server's own origin, so that the two share localStorage. */
export const isBesideServer =
  SERVER_URL !== null && new URL(SERVER_URL, location.href).origin === location.origin;
