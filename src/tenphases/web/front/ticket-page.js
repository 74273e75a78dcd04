import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { redraw } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { strandRounds } from "../pad/outbox.js";
import { button, languageSwitch, myNameBox } from "../parts/controls.js";
import { findGame } from "../people/refresh.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { circleOf, heldIn, ownCircle } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

const SECTIONS = /** @type {const} */ ({ t: "seat", p: "pad", c: "member" });

/**
 * The screen of a link that moves a person or hands on a pad. The link is spent only by a tap: it
 * may have opened in a messenger or in Safari, whose storage is not that of the home screen's app.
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

  connectedCallback() {
    // People get back to their game by tapping the same message again.
    if (cache.getItem("redeemed") === this.request.ticket) queueMicrotask(() => this.#enter());
    else if (this.what === "pad") findGame("pad", this.room).then(redraw, () => {});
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
        what === "pad" && !this.#newKeeper && myNameBox(),
        button("primary", say("page.ticket.take"), () => this.#redeem(), { key: "take" }),
        h("p.aside", null, say("page.ticket.elsewhere")),
        button("plain", say("page.ticket.watch"), () => this.#enter(), { key: "watch" }),
        languageSwitch(),
      ),
    );
  }

  /** This phone's person in the pad's circle, if it has one who is not the keeper already. */
  get #newKeeper() {
    const { tokens: keeping = [] } = cache.get(this.room);
    return heldIn(ownCircle(circleOf(this.room))).find(({ token }) => !keeping.includes(token));
  }

  async #redeem() {
    const { what, room, request } = this;
    try {
      const { token } = await (what === "pad"
        ? this.#takePad()
        : call(`redeem_${what}_ticket`, request));
      tokens.add(room, token);
      cache.setItem("redeemed", request.ticket);
      if (what === "member") cache.update(room, { link: request.code });
      this.#enter();
    } catch (error) {
      this.objection = /** @type {Error} */ (error).message;
    }
  }

  async #takePad() {
    await findGame("pad", this.room);
    const request = { ...this.request, name: own.get("name")?.trim() || null };
    // After a lost answer, the one who took the pad is its keeper by now.
    const token = this.#newKeeper?.token ?? cache.get(this.room).tokens?.[0];
    const answer = await call("redeem_pad_ticket", request, token);
    strandRounds(this.room);
    return answer;
  }

  #enter() {
    navigate(this.path, { replace: true });
  }
}

customElements.define("ticket-page", TicketPage);
