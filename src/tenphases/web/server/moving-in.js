import { call, secretOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { Screen } from "../core/screen.js";
import { notice } from "../core/voice.js";
import { language, loadLanguage, say } from "../core/words.js";
import { button, languageSwitch } from "../parts/controls.js";
import { own } from "../phone/own.js";
import { mergeSnapshot } from "../phone/snapshot.js";
import { unsent } from "../phone/unsent.js";
import { notes } from "./copy.js";

/** The link that moves a whole phone here. Only a tap spends it, since a messenger may open it. */
export class MovingInPage extends Screen {
  objection = "";

  /** @param {string} ticket */
  constructor(ticket) {
    super();
    this.ticket = ticket;
  }

  connectedCallback() {
    if (notes.get("redeemed") === this.ticket) queueMicrotask(leave);
  }

  view() {
    const isOwnLink = notes.get("ticket") === this.ticket;
    return h(
      "main.page.message",
      null,
      h(
        "section.panel",
        null,
        h("h1", null, say(isOwnLink ? "page.phone.move" : "page.phone.take")),
        h("p", null, say(isOwnLink ? "page.phone.own_link" : "page.phone.take.about")),
        this.objection && h("p.callout", { role: "alert" }, this.objection),
        !isOwnLink && [
          button("primary", say("page.ticket.take"), () => this.#redeem(), { key: "take" }),
          h("p.aside", null, say("page.ticket.elsewhere")),
        ],
        button("plain", say("page.ticket.watch"), leave, { key: "watch" }),
        languageSwitch(),
      ),
    );
  }

  async #redeem() {
    const { ticket } = this;
    // Kept first: with the same secret, a request whose answer was lost brings the same tokens.
    const secret = secretOf(ticket);
    try {
      const moved = await call("redeem_phone_ticket", { ticket, attempt: secret });
      mergeSnapshot(moved.snapshot);
      notes.set("redeemed", ticket);
      unsent.set("attempt", ticket, null);
      await loadLanguage(own.get("language") ?? language).catch(() => {});
      leave();
      notice(say(moved.left_behind ? "page.phone.taken_in_part" : "page.phone.taken"));
    } catch (error) {
      this.objection = /** @type {Error} */ (error).message;
    }
  }
}

function leave() {
  navigate("/", { replace: true });
}

customElements.define("moving-in-page", MovingInPage);
