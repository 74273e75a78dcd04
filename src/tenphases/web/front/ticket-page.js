import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { circles, memory, pads, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { CIRCLE_ID_LENGTH, RECLAIM_SECONDS } from "../engine.js";
import { button, languageSwitch } from "../parts/controls.js";

const SECTIONS = /** @type {const} */ ({
  t: { what: "seat", places: tables },
  p: { what: "pad", places: pads },
  c: { what: "member", places: circles },
});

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
    this.section = SECTIONS[section];
    this.path = `/${section}/${code}`;
    this.request = { code, ticket };
  }

  /** People get back to their game by tapping the same message again. */
  connectedCallback() {
    const { ticket, isDone } = memory.get("attempt") ?? {};
    if (isDone && ticket === this.request.ticket) queueMicrotask(() => this.#enter());
  }

  view() {
    const { section, objection } = this;
    return h(
      "main.page.message",
      null,
      h(
        "section.panel",
        null,
        h("h1", null, say(`page.ticket.${section.what}`)),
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
    const { what, places } = this.section;
    try {
      const request = { code, ticket, attempt: attemptAt(ticket) };
      const { token, ...more } = await call(`redeem_${what}_ticket`, request);
      const key = code.slice(0, CIRCLE_ID_LENGTH).toUpperCase();
      if ("claim" in more && typeof more.claim === "number")
        places.update(key, { link: code, claim: { id: more.claim, token, at: Date.now() } });
      else places.addToken(key, token);
      memory.set("attempt", { ...memory.get("attempt"), isDone: true });
      // A new device needs no news of who changed phones before it came.
      if (what === "member" && !places.get(key).told)
        places.update(key, { told: Date.now() / 1000 + RECLAIM_SECONDS });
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
 * With the same secret, a request whose answer was lost brings the same token again.
 * @param {string} ticket
 * @returns {string}
 */
function attemptAt(ticket) {
  if (memory.get("attempt")?.ticket !== ticket)
    memory.set("attempt", { ticket, secret: crypto.getRandomValues(new Uint32Array(8)).join() });
  return memory.get("attempt").secret;
}

customElements.define("ticket-page", TicketPage);
