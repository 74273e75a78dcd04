/** @import {Circle} from "../types.js" */
import { ranked } from "../circle/tally.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { redraw } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { say } from "../core/words.js";
import { button, linkDownNote, nameTag, waitingPage } from "../parts/controls.js";
import { emblem } from "../parts/emblem.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { awakeVideo } from "./awake-video.js";
import { padView } from "./pad-view.js";
import { Schedule } from "./schedule.js";
import { TableView } from "./table-view.js";

const EXIT_SHOWN_MS = 4000;

/** The view of a table, a pad or a circle for a television. Once opened, it needs no input. */
export class BigScreen extends Screen {
  /** @type {TableView | null} */
  #tableView = null;
  /** The id of the timeout that hides the exit button, or 0 while the button is hidden. */
  #hidingExit = 0;
  #listening = new AbortController();
  #video = awakeVideo();

  /**
   * @param {string} section
   * @param {string} code
   */
  constructor(section, code) {
    super();
    this.path = `/${section}/${code}`;
    this.schedule = new Schedule(section, code);
  }

  connectedCallback() {
    const until = { signal: this.#listening.signal };
    addEventListener("resize", redraw, until);
    for (const name of ["pointermove", "pointerdown", "keydown"])
      addEventListener(name, () => this.#showExit(), until);
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#video?.remove();
    this.#tableView?.close();
    this.schedule.close();
  }

  staysAwake() {
    return true;
  }

  draw() {
    if (!this.isConnected) return;
    this.schedule.advance();
    const table = this.schedule.shown?.table;
    if (this.#tableView?.code !== table?.code) {
      this.#tableView?.close();
      this.#tableView = table ? new TableView(table.code, this) : null;
    }
    if (table) this.#tableView?.drawWith(table, () => super.draw());
    else super.draw();
  }

  view() {
    const { shown, client, isMissing, isLinked } = this.schedule;
    const path = shown && !client ? `/${shown.kind[0]}/${shown.code}` : this.path;
    const exit = () => navigate(path);
    const invite = () =>
      showInvitation(say("page.screen.scan"), say("page.screen.qr.about"), new Invitation(path));
    const content = isMissing
      ? h("main.waiting", null, h("h1", null, say("page.screen.missing")))
      : (this.#tableView?.view() ??
        (shown?.pad && padView(shown.pad)) ??
        (client?.circle && tallyView(client.circle)));
    return [
      content ? [content, !isLinked && linkDownNote()] : waitingPage(isLinked),
      this.#hidingExit > 0 &&
        h(
          "nav.screen-exit",
          null,
          button("plain", say("page.screen.qr"), invite),
          button("plain", say("page.screen.exit"), exit),
        ),
    ];
  }

  #showExit() {
    if (!this.#hidingExit) redraw();
    clearTimeout(this.#hidingExit);
    this.#hidingExit = setTimeout(() => {
      this.#hidingExit = 0;
      redraw();
    }, EXIT_SHOWN_MS);
  }
}

/**
 * Return the screen of a circle's wins, shown between its games. It leaves out the circle's link,
 * since anyone who saw the link could join.
 * @param {Circle} circle
 */
function tallyView({ name, members }) {
  const rows = ranked(members).map(({ id, name, look, wins, games }) =>
    h(
      "li",
      { key: id },
      emblem(look),
      nameTag(name),
      h("span", null, say("page.screen.wins", { count: wins })),
      games > 0 && h("span.aside", null, say("page.circle.of_games", { count: games })),
    ),
  );
  return h(
    "main.screen-tally",
    null,
    h("h1", null, nameTag(name)),
    h("ol.panel.ranking", { class: { long: rows.length > 8 } }, rows.slice(0, 16)),
    h("p", null, say("page.screen.next_game")),
  );
}

customElements.define("big-screen", BigScreen);
