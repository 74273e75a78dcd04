import { about, call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { attempt, redraw } from "../core/redraw.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { own } from "../phone/own.js";
import { field, select } from "./controls.js";
import { shareBox } from "./sharing.js";

const REFRESH_MS = 2000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** A link to one of our pages, at an address that other devices can reach, with its QR code. */
export class Invitation {
  qr = "";
  isLocalOnly = false;
  /** @type {string[]} Where this computer may be reached, if it is on several networks. */
  addresses = [];
  /** @type {import("../types.js").Sharing | null} */
  sharing = null;
  #isLoaded = false;
  #isRefreshing = true;

  /**
   * @param {string} path
   * @param {string} [code] The room code to show beside it.
   */
  constructor(path, code) {
    this.path = path;
    this.code = code;
    this.url = location.origin + path;
    attempt(() => this.#load()).then(() => this.#endRefresh());
  }

  async #load() {
    const { addresses, sharing } = await about();
    const isSame = this.#isLoaded && `${addresses}` === `${this.addresses}`;
    Object.assign(this, { addresses, sharing });
    if (isSame) return;
    this.#isLoaded = false;
    this.isLocalOnly = !addresses.length && LOOPBACK.test(location.hostname);
    // One that was chosen before, or that this very page came from, is known to work.
    const known = [own.get("address"), location.origin].find((one) => addresses.includes(one));
    const best = (sharing !== "on" && known) || addresses[0] || location.origin;
    if (!this.isLocalOnly) await this.#use(best);
    this.#isLoaded = true;
  }

  /** Ask for the addresses again soon, if they may change or the last request failed. */
  #refreshLater() {
    if (this.#isRefreshing || (this.#isLoaded && !this.sharing && !backend.operator)) return;
    this.#isRefreshing = true;
    setTimeout(async () => {
      await this.#load().catch(() => {});
      this.#endRefresh();
    }, REFRESH_MS);
  }

  #endRefresh() {
    this.#isRefreshing = false;
    redraw();
  }

  /** @param {string} address */
  async #use(address) {
    const url = address + this.path;
    Object.assign(this, { url, qr: "" });
    const drawing = await call("draw_qr_code", { text: url });
    if (url === this.url) this.qr = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  }

  #otherAddresses() {
    const label = say(this.sharing === "on" ? "page.other_address.near" : "page.other_address");
    /** @type {[string, string][]} */
    const options = this.addresses.map((address) => [address, new URL(address).hostname]);
    const choose = (/** @type {string} */ address) => {
      own.set("address", address);
      return this.#use(address);
    };
    return field(label, select(label, options, this.url.slice(0, -this.path.length), choose));
  }

  /** Return the QR code, unless no other device could use it. */
  picture() {
    this.#refreshLater();
    const picture = this.qr && h("img", { src: this.qr, alt: say("page.qr") });
    return !this.isLocalOnly && h("div.qr", null, picture);
  }

  /** Return what keeps other devices from coming, if anything does, and the operator's remedies. */
  warning() {
    const { sharing } = this;
    const buttons = this.isLocalOnly && backend.operator?.inviting();
    const localOnly = this.isLocalOnly && (buttons ? "page.operator.alone" : "page.local_only");
    const key = sharing ? sharing !== "on" && `page.sharing.${sharing}` : localOnly;
    return [key && h("p.callout", null, say(key)), buttons];
  }

  view() {
    return h(
      "div.invitation",
      null,
      this.picture(),
      this.code &&
        h(
          "p.room-code",
          null,
          h("span.label", null, say("page.room_code")),
          h("b", null, this.code),
        ),
      !(this.isLocalOnly && this.sharing) && shareBox(say("page.link"), { url: this.url }),
      this.addresses.length > 1 && this.#otherAddresses(),
      this.sharing === "on" && h("p.aside", null, say("page.sharing.on")),
      this.warning(),
      !this.isLocalOnly && backend.operator?.inviting(),
    );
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
