/** @import {IconName} from "../parts/icons.js" */
import { about, call, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { pads, tables } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { language, listOf, say } from "../core/words.js";
import { cardFace } from "../parts/card.js";
import { button, languageSwitch, myNameBox, oneLineForm, textBox } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { showRules } from "../parts/rules-sheet.js";
import { hostTable, offerBots, offerPad } from "./new-game.js";

const LISTS = [
  { places: tables, page: "t" },
  { places: pads, page: "p" },
];
const MOST_CHECKED = 8;

export class FrontPage extends Screen {
  code = "";
  /** @type {string | null} The choice that waits for the host to be ready. */
  #chosen = null;

  connectedCallback() {
    attempt(host.front?.enter ?? forgetEnded);
  }

  view() {
    const fan = ["R1", "B4", "W", "G7", "Y10"].map((card) => cardFace(card));
    const codeBox = textBox(
      say("page.room_code"),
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
        unfinished(),
        h(
          "section.panel",
          null,
          myNameBox(),
          this.#door("bot", "bots", offerBots),
          this.#door("friends", host.reachesOtherDevices ? "friends" : "here", hostTable),
          this.#door("pad", "pad", offerPad),
          host.reachesOtherDevices &&
            oneLineForm(codeBox, say("page.join"), () => this.join(), "plain"),
        ),
        host.front?.notes(),
        h(
          "div.links",
          null,
          button("quiet", say("page.how_to_play"), () =>
            this.#choose("rules", async () => showRules((await about()).presets.home)),
          ),
          button("quiet", say("page.open_record"), () => navigate("/look-back")),
          host.front?.link(),
          languageSwitch(),
        ),
      ),
    );
  }

  async join() {
    const typed = this.code.trim().replaceAll("/", " ");
    const { kind, code } = await call("look_up_code", { typed });
    navigate(`/${kind === "pad" ? "p" : "t"}/${code}`);
  }

  /**
   * Of several taps while the host is still loading, only the last counts.
   * @param {string} key
   * @param {() => unknown} enter
   */
  async #choose(key, enter) {
    this.#chosen = key;
    await host.ready();
    if (this.#chosen !== key || !this.isConnected) return;
    this.#chosen = null;
    await enter();
  }

  /**
   * @param {IconName} picture
   * @param {string} key
   * @param {() => unknown} enter
   */
  #door(picture, key, enter) {
    const isChosen = this.#chosen === key;
    const words = h(
      "span",
      null,
      h("b", null, say(`page.door.${key}`)),
      h("small", null, isChosen ? say("page.loading") : say(`page.door.${key}.about`)),
    );
    const style = key === "bots" ? "primary" : "plain";
    return button(style, [icon(picture), words], () => this.#choose(key, enter), {
      key,
      "aria-busy": isChosen,
      class: { door: true },
    });
  }
}

/** Games in which this browser has a seat, and pads that it keeps or follows, newest first. */
function kept() {
  return LISTS.flatMap((list) =>
    Object.entries(list.places.all())
      .filter(([, place]) => !place.over && place.names.length)
      .filter(([, place]) => place.tokens.length || list.places === pads)
      .map(([code, place]) => ({ ...list, ...place, code })),
  ).sort((a, b) => b.touched - a.touched);
}

function unfinished() {
  const items = kept().map(({ page, code, names, touched }) => {
    const day = new Date(touched).toLocaleDateString(language, { day: "numeric", month: "long" });
    const words = h(
      "span",
      null,
      h("b", null, listOf(names)),
      h("small", null, host.reachesOtherDevices ? `${code} · ${day}` : day),
    );
    const label = [icon(page === "t" ? "cards" : "pad"), words, icon("next")];
    const resume = button("plain", label, () => navigate(`/${page}/${code}`), {
      class: { door: true },
    });
    return h("li", { key: page + code }, resume);
  });
  return (
    items.length > 0 &&
    h(
      "section.panel",
      { key: "unfinished" },
      h("h2", null, say("page.go_on")),
      h("ul.unfinished", null, items),
    )
  );
}

/** A game may have ended while this browser was elsewhere. Its tokens are kept for a rematch. */
async function forgetEnded() {
  const checks = kept()
    .slice(0, MOST_CHECKED)
    .map(async ({ places, code }) => {
      const over = await call(places === pads ? "show_pad" : "show_table", { code }).then(
        (room) => "status" in room && ["finished", "abandoned"].includes(room.status),
        (error) => error instanceof Refusal && error.code === "no_such_room",
      );
      if (over) places.update(code, { over });
    });
  await Promise.all(checks);
}

customElements.define("front-page", FrontPage);
