/** Our own links, as people paste them. */

/** A single-use ticket rides in the fragment, which no server or log sees. */
export const TICKET_MARK = "#move=";
/** That of a ticket that moves a whole phone. */
export const PHONE_MARK = "#phone=";

const TICKET = new RegExp(`${TICKET_MARK}([\\w-]+)`);
const ROOM = /(?:\/[tpc]\/|\/look-back\?table=)([a-z0-9]+)/i;

/**
 * The room code, and the ticket if there is one, in a link with any words around it.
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
