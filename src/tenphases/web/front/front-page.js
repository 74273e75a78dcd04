/** @import {IconName} from "../parts/icons.js" */
import { about, call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { lazily } from "../core/lazy.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { Repeating } from "../core/repeating.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { cardFace } from "../parts/card.js";
import {
  button,
  languageSwitch,
  myNameBox,
  oneLineForm,
  printSwitch,
  textBox,
} from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { PHONE_MARK, phoneTicketIn, readLink } from "../parts/links.js";
import { showRules } from "../parts/rules-sheet.js";
import { pendingButtons } from "../people/claims.js";
import { newsSheet } from "../people/news.js";
import { questionSheet } from "../people/questions.js";
import { refreshPhone } from "../people/refresh.js";
import { ownCircles } from "../phone/rooms.js";
import { unsent } from "../phone/unsent.js";
import {
  declineGuided,
  isGuidedOffered,
  offerDaily,
  offerPath,
  recordLine,
  startGuided,
} from "../solo/front.js";
import { firstTry, today } from "../solo/progress.js";
import { circlesPanel, offerCircle } from "./circle-list.js";
import { deletedButton } from "./deleted-list.js";
import { droppedButton, finishedPanel, rememberedGames, unfinishedPanel } from "./game-list.js";
import { hostTable, offerBots, offerPad } from "./new-game.js";

export class FrontPage extends Screen {
  code = "";
  /** @type {{key: string, enter: () => unknown} | null} The choice that is under way. */
  #chosen = null;
  /** @type {Repeating | null} */
  #refreshing = null;
  #entering = Promise.resolve();

  connectedCallback() {
    this.#entering = attempt(() => backend.front?.enter());
    this.#refreshing = new Repeating(() => this.#refresh(), backend.reachesOtherDevices);
    // Now, so that a pad opens even if the link has gone by then.
    if (rememberedGames().some(({ kind }) => kind === "pad"))
      import("../pad/pad-page.js").catch(() => {});
  }

  disconnectedCallback() {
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
    const codeBox = textBox(
      say("page.code_or_link"),
      this.code,
      (code) => Object.assign(this, { code }),
      {
        autocapitalize: "characters",
        spellcheck: "false",
        required: true,
      },
    );
    return h(
      "main.page.front",
      null,
      h(
        "header.hero",
        null,
        h("div.fan", null, fan),
        h("h1", null, say("app.name")),
        h("p", null, say("page.tagline")),
      ),
      h(
        "div.column",
        null,
        isGuidedOffered() &&
          h(
            "section.panel",
            { key: "guided" },
            h("p", null, say("page.guided.offer")),
            h(
              "div.button-row",
              null,
              button("plain", say("page.guided.no"), declineGuided),
              this.#choice("plain", say("page.guided.yes"), "guided", startGuided),
            ),
          ),
        pending.length > 0 && h("section.panel", { key: "pending" }, pending),
        unfinishedPanel(games),
        circlesPanel(),
        h(
          "section.panel",
          { key: "doors" },
          myNameBox(),
          this.#door("bot", "bots", offerBots),
          recordLine(),
          h(
            "div.solo-doors",
            null,
            this.#choice(
              "plain",
              [icon(firstTry(today())?.solo?.score ? "check" : "sun"), say("page.daily")],
              "daily",
              offerDaily,
            ),
            this.#choice("plain", [icon("star"), say("page.path")], "path", offerPath),
          ),
          this.#door("friends", backend.reachesOtherDevices ? "friends" : "here", hostTable),
          this.#door("pad", "pad", offerPad),
          backend.reachesOtherDevices &&
            oneLineForm(codeBox, say("page.join"), () => this.join(), "plain"),
        ),
        finishedPanel(games),
        backend.front?.notes(),
        h(
          "div.links",
          null,
          this.#choice("quiet", say("page.how_to_play"), "rules", async () =>
            showRules(
              (await about()).presets.home,
              button("plain", say("page.guided"), startGuided),
            ),
          ),
          this.#choice("quiet", say("page.circle.new"), "circle", offerCircle),
          button("quiet", say("page.open_record"), () => navigate("/look-back")),
          droppedButton(games),
          backend.reachesOtherDevices &&
            button("quiet", say("page.phone.move"), async () =>
              (await lazily(import("../server/moving-out.js"))).offerMove(),
            ),
          deletedButton(),
          backend.front?.links(),
          languageSwitch(),
          printSwitch(),
        ),
      ),
    );
  }

  async join() {
    const phone = phoneTicketIn(this.code);
    if (phone) return navigate(`/${PHONE_MARK}${phone}`);
    const link = readLink(this.code);
    const typed = link?.code ?? this.code.trim().replaceAll("/", " ");
    const { kind, code } = await call("look_up_code", { typed });
    navigate(`/${kind[0]}/${code}${link?.fragment ?? ""}`);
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
    const words = h(
      "span",
      null,
      h("b", null, say(`page.door.${key}`)),
      h("small", null, say(`page.door.${key}.about`)),
    );
    return this.#choice(
      key === "bots" ? "primary" : "plain",
      [icon(picture), words],
      key,
      enter,
      true,
    );
  }
}

customElements.define("front-page", FrontPage);
