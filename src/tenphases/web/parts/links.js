/** Links to this app's pages: building them, and parsing those that people paste. */

/**
 * Precedes a single-use ticket in a link. The ticket is in the URL fragment, which no server or log
 * sees.
 */
export const TICKET_MARK = "#move=";
/** Precedes, in a link, a ticket that moves all of a phone's data to another phone. */
export const PHONE_MARK = "#phone=";

const TICKET = new RegExp(`${TICKET_MARK}([\\w-]+)`);
const ROOM = /(?:\/[tpc]\/|\/look-back\?table=)([a-z0-9]+)/i;

/**
 * Find a link to a table, pad or circle in `text`. Return its code and its ticket as a URL fragment
 * ("" if it has none), or null if there is no such link.
 * @param {string} text
 * @returns {{code: string, fragment: string} | null}
 */
export function readLink(text) {
  const code = ROOM.exec(text)?.[1];
  const ticket = ticketIn(text);
  return code ? { code, fragment: ticket ? TICKET_MARK + ticket : "" } : null;
}

/** @param {string} text */
export function ticketIn(text) {
  return TICKET.exec(text)?.[1];
}

/** @param {string} text */
export function phoneTicketIn(text) {
  return new RegExp(`${PHONE_MARK}([\\w-]+)`).exec(text)?.[1];
}

/**
 * Return the path of the look-back page for a table's game.
 * @param {string} code
 * @param {"review"} [tab] The tab to open, instead of the replay.
 */
export function lookBackPath(code, tab) {
  return `/look-back?table=${code}${tab ? `&tab=${tab}` : ""}`;
}
