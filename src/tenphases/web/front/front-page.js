/** @import {IconName} from "../parts/icons.js" */
import { about } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { POCKET_URL, SERVER_URL } from "../core/editions.js";
import { lazily } from "../core/lazy.js";
import { attempt, redraw } from "../core/redraw.js";
import { Repeating } from "../core/repeating.js";
import { Screen } from "../core/screen.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { cardFace } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { icon, iconButton } from "../parts/icons.js";
import { showRules } from "../parts/rules-sheet.js";
import { pendingButtons } from "../people/claims.js";
import { newsSheet } from "../people/news.js";
import { questionSheet } from "../people/questions.js";
import { refreshPhone } from "../people/refresh.js";
import { ownCircles } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";
import { isGuidedOffered, startGuided } from "../solo/front.js";
import { circlesPanel } from "./circle-list.js";
import { offerFriends } from "./friends.js";
import { rememberedGames, unfinishedPanel } from "./game-list.js";
import { showFrontMenu } from "./menu.js";
import { offerPad } from "./new-game.js";

async function offerAlone() {
  await (await lazily(import("./alone.js"))).offerAlone();
}

async function offerDaily() {
  (await lazily(import("../solo/daily.js"))).showDaily();
}

/** @param {Event} tap On a link to the server, which offline leads to the browser's error page. */
function stayIfOffline(tap) {
  if (navigator.onLine) return;
  tap.preventDefault();
  notice(say("page.door.online.offline"));
}

/**
 * @param {IconName} picture
 * @param {string} key
 */
function doorLabel(picture, key) {
  const about = h("small", null, say(`page.door.${key}.about`));
  return [icon(picture), h("span", null, h("b", null, say(`page.door.${key}`)), about)];
}

export class FrontPage extends Screen {
  /** @type {{key: string, enter: () => unknown} | null} The choice that is under way. */
  #chosen = null;
  /** @type {Repeating | null} */
  #refreshing = null;
  #entering = Promise.resolve();

  connectedCallback() {
    addEventListener("resize", redraw);
    this.#entering = attempt(() => backend.front?.enter());
    this.#refreshing = new Repeating(() => this.#refresh(), backend.reachesOtherDevices);
    // The link in a shared result. It is taken off, so that a reload shows the front page.
    if (/[?&]daily\b/.test(backend.currentPath())) {
      history.replaceState(null, "", backend.addressOf("/"));
      attempt(() => this.#choose("alone", offerDaily));
    }
    // Now, so that a pad opens even if the link has gone by then.
    if (rememberedGames().some(({ kind }) => kind === "pad"))
      import("../pad/pad-page.js").catch(() => {});
  }

  disconnectedCallback() {
    removeEventListener("resize", redraw);
    this.#refreshing?.stop();
  }

  async #refresh() {
    await Promise.all([this.#entering, backend.ready()]);
    if (!this.isConnected) return; // the backend is needed for a game by now
    if (unsent.ids("rounds").length) await (await import("../pad/outbox.js")).sendUnsent();
    await refreshPhone();
  }

  pressingSheet() {
    const circles = ownCircles();
    return questionSheet(circles) ?? newsSheet(circles);
  }

  view() {
    const games = rememberedGames();
    const pending = ownCircles().flatMap(pendingButtons);
    const fan = ["R1", "B4", "W", "G7", "Y10"].map((card) => cardFace(card));
    const unfinished = unfinishedPanel(games);
    const rules = async () =>
      showRules((await about()).presets.home, button("plain", say("page.guided"), startGuided));
    return h(
      "main.page.front",
      { class: { busy: unfinished } },
      h(
        "header.hero",
        null,
        h("div.fan", null, fan),
        h("h1", null, say("app.name")),
        h("p", null, say("page.tagline")),
        iconButton("menu", say("page.menu"), showFrontMenu),
      ),
      h(
        "div.column",
        null,
        pending.length > 0 && h("section.panel", { key: "pending" }, pending),
        unfinished,
        h(
          "div.doors",
          null,
          this.#door("friends", backend.reachesOtherDevices ? "friends" : "here", offerFriends),
          this.#door("bot", "alone", offerAlone),
          this.#door("pad", "pad", offerPad),
          SERVER_URL &&
            h(
              "a.button.plain.door",
              { href: SERVER_URL, onclick: stayIfOffline },
              doorLabel("network", "online"),
            ),
        ),
        h(
          "div.links",
          null,
          this.#choice("quiet", say("page.how_to_play"), "rules", rules),
          isGuidedOffered() && this.#choice("quiet", say("page.guided"), "guided", startGuided),
          POCKET_URL && h("a.button.quiet", { href: POCKET_URL }, say("page.door.offline")),
        ),
        backend.operator?.notes(),
        circlesPanel(),
        backend.front?.notes(),
      ),
    );
  }

  /**
   * Of several taps while the backend is still loading, only the last counts.
   * @param {string} key
   * @param {() => unknown} enter
   */
  async #choose(key, enter) {
    const isUnderWay = this.#chosen !== null;
    this.#chosen = { key, enter };
    if (isUnderWay) return;
    try {
      await backend.ready();
      if (this.isConnected) await this.#chosen.enter();
    } finally {
      this.#chosen = null;
    }
  }

  /**
   * @param {"primary" | "plain" | "quiet"} style
   * @param {import("../core/dom.js").Child} label
   * @param {string} key
   * @param {() => unknown} enter
   */
  #choice(style, label, key, enter, isDoor = false) {
    const props = { type: "button", key, "aria-busy": this.#chosen?.key === key };
    // Not awaited, or a later tap on the same choice would be ignored as a double tap.
    const onclick = () => void attempt(() => this.#choose(key, enter));
    return h(`button.button.${style}`, { ...props, class: { door: isDoor }, onclick }, label);
  }

  /**
   * @param {IconName} picture
   * @param {string} key
   * @param {() => unknown} enter
   */
  #door(picture, key, enter) {
    return this.#choice(
      picture === "friends" ? "primary" : "plain",
      doorLabel(picture, key),
      key,
      enter,
      true,
    );
  }
}

customElements.define("front-page", FrontPage);
