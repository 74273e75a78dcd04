import { about, call } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button } from "./controls.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** A link to one of our pages, at an address that other devices can reach, with its QR code. */
export class Invitation {
  qr = "";
  isLocalOnly = false;

  /**
   * @param {string} path
   * @param {string} [code] The room code to show beside it.
   */
  constructor(path, code) {
    this.path = path;
    this.code = code;
    this.url = location.origin + path;
    attempt(() => this.#load());
  }

  async #load() {
    const { address } = await about();
    this.isLocalOnly = !address && LOOPBACK.test(location.hostname);
    this.url = (address?.replace(/\/$/, "") ?? location.origin) + this.path;
    if (this.isLocalOnly) return;
    const drawing = await call("draw_qr_code", { text: this.url });
    this.qr = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  }

  view() {
    const picture = this.qr && h("img", { src: this.qr, alt: say("page.qr") });
    const box = { readonly: true, value: this.url, "aria-label": say("page.link") };
    return h(
      "div.invitation",
      null,
      !this.isLocalOnly && h("div.qr", null, picture),
      this.code &&
        h(
          "p.room-code",
          null,
          h("span.label", null, say("page.room_code")),
          h("b", null, this.code),
        ),
      h(
        "div.one-line",
        null,
        h("input.text-box", {
          ...box,
          onfocus: (/** @type {any} */ event) => event.target.select(),
        }),
        button("plain", say("share" in navigator ? "page.share" : "page.copy"), () => this.#pass()),
      ),
      this.isLocalOnly &&
        h("p.callout", null, say("page.local_only"), " ", h("code", null, "python3 run.py --lan")),
    );
  }

  async #pass() {
    if ("share" in navigator) return navigator.share({ url: this.url }).catch(() => {});
    // On home Wi-Fi the page is not a secure context, and has no Clipboard API.
    const boxes = [...document.querySelectorAll("input")].filter((box) => box.value === this.url);
    boxes.at(-1)?.select();
    boxes.at(-1)?.setSelectionRange(0, this.url.length); // iOS ignores select() alone
    notice(say(document.execCommand("copy") ? "page.copied" : "page.copy_by_hand"));
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Invitation} invitation
 */
export function showInvitation(title, text, invitation) {
  openSheet(() => ({ title, body: [h("p", null, text), invitation.view()] }));
}

/** A single-use ticket rides in the fragment, which no server or log sees. */
export const TICKET_MARK = "#move=";

/**
 * If the page was opened with a ticket, take it out of the address bar and trade it for a token.
 * @param {typeof import("../core/memory.js").tables} places
 * @param {string} code
 */
export async function redeemTicket(places, code) {
  if (!location.hash.startsWith(TICKET_MARK)) return;
  const ticket = location.hash.slice(TICKET_MARK.length);
  history.replaceState(null, "", location.pathname);
  const name = places.key === "pads" ? "redeem_pad_ticket" : "redeem_seat_ticket";
  const { token } = await call(name, { code, ticket });
  places.addToken(code, token);
}
