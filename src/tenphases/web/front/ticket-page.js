import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { pads, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { button, languageSwitch } from "../parts/controls.js";

/**
 * A link that moves a seat or a pad. It is spent only by a tap: it may have opened in a messenger
 * or in Safari, whose storage is not that of the app on the home screen.
 */
export class TicketPage extends Screen {
  objection = "";

  /**
   * @param {"t" | "p"} section
   * @param {string} code
   * @param {string} ticket
   */
  constructor(section, code, ticket) {
    super();
    this.isPad = section === "p";
    this.path = `/${section}/${code}`;
    this.request = { code, ticket };
  }

  view() {
    const { isPad, objection } = this;
    return h(
      "main.page.message",
      null,
      h(
        "section.panel",
        null,
        h("h1", null, say(isPad ? "page.ticket.pad" : "page.ticket.seat")),
        objection && h("p.callout", { role: "alert" }, objection),
        button("primary", say("page.ticket.take"), () => this.#redeem(), { key: "take" }),
        h("p.aside", null, say("page.ticket.elsewhere")),
        button("plain", say("page.ticket.watch"), () => this.#enter(), { key: "watch" }),
        languageSwitch(),
      ),
    );
  }

  async #redeem() {
    const { isPad, request } = this;
    try {
      const { token } = await call(isPad ? "redeem_pad_ticket" : "redeem_seat_ticket", request);
      (isPad ? pads : tables).addToken(request.code.toUpperCase(), token);
      this.#enter();
    } catch (error) {
      this.objection = /** @type {Error} */ (error).message;
    }
  }

  #enter() {
    navigate(this.path, { replace: true });
  }
}

customElements.define("ticket-page", TicketPage);
