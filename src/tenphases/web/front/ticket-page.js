import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { CIRCLE_ID_LENGTH, RECLAIM_SECONDS } from "../engine.js";
import { button, languageSwitch } from "../parts/controls.js";
import { cache } from "../phone/cache.js";
import { addClaim, addToken } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";

const SECTIONS = /** @type {const} */ ({ t: "seat", p: "pad", c: "member" });

/**
 * A link that moves a seat, a pad or a member. It is spent only by a tap: it may have opened in a messenger
 * or in Safari, whose storage is not that of the app on the home screen.
 */
export class TicketPage extends Screen {
  objection = "";

  /**
   * @param {keyof typeof SECTIONS} section
   * @param {string} code
   * @param {string} ticket
   */
  constructor(section, code, ticket) {
    super();
    this.what = SECTIONS[section];
    this.room = code.slice(0, CIRCLE_ID_LENGTH).toUpperCase();
    this.path = `/${section}/${code}`;
    this.request = { code, ticket };
  }

  /** People get back to their game by tapping the same message again. */
  connectedCallback() {
    if (unsent.get("attempt", this.request.ticket)?.isDone) queueMicrotask(() => this.#enter());
  }

  view() {
    const { what, objection } = this;
    return h(
      "main.page.message",
      null,
      h(
        "section.panel",
        null,
        h("h1", null, say(`page.ticket.${what}`)),
        objection && h("p.callout", { role: "alert" }, objection),
        button("primary", say("page.ticket.take"), () => this.#redeem(), { key: "take" }),
        h("p.aside", null, say("page.ticket.elsewhere")),
        button("plain", say("page.ticket.watch"), () => this.#enter(), { key: "watch" }),
        languageSwitch(),
      ),
    );
  }

  async #redeem() {
    const { code, ticket } = this.request;
    const { what, room } = this;
    try {
      const secret = secretFor(ticket);
      const request = { code, ticket, attempt: secret };
      const { token, ...more } = await call(`redeem_${what}_ticket`, request);
      if ("claim" in more && typeof more.claim === "number") {
        addClaim(room, { id: more.claim, token });
        cache.update(room, { link: code });
      } else addToken(room, token);
      unsent.set("attempt", ticket, { secret, isDone: true });
      // A new device needs no news of who changed phones before it came.
      if (what === "member" && !cache.get(room).told)
        cache.update(room, { told: Date.now() / 1000 + RECLAIM_SECONDS });
      this.#enter();
    } catch (error) {
      this.objection = /** @type {Error} */ (error).message;
    }
  }

  #enter() {
    navigate(this.path, { replace: true });
  }
}

/**
 * Return this device's secret for a ticket. With the same secret, a request whose answer was lost
 * brings the same token again.
 * @param {string} ticket
 */
function secretFor(ticket) {
  const earlier = unsent.get("attempt", ticket);
  if (earlier) return earlier.secret;
  const secret = crypto.getRandomValues(new Uint32Array(8)).join();
  unsent.set("attempt", ticket, { secret });
  return secret;
}

customElements.define("ticket-page", TicketPage);
