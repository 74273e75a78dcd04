/** @import {Link} from "../core/host.js" */
/** @import {Pad, Requests} from "../types.js" */

import { circleButton } from "../circle/from-game.js";
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { memory, pads } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { attempt, redraw } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { ask } from "../core/sheet.js";
import { announce, notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button, missingPage, nameTag, pageHead, waitingPage } from "../parts/controls.js";
import { guideTo } from "../parts/guide.js";
import { iconButton } from "../parts/icons.js";
import { findPlaces } from "../parts/places.js";
import { podium, racePanel } from "../parts/race.js";
import { showRules } from "../parts/rules-sheet.js";
import { choicesIn } from "./choices.js";
import { doubtAbout, Entry, learnCardPoints } from "./entry.js";
import { correctRound, history } from "./history.js";
import { Outbox } from "./outbox.js";
import { showPadMenu } from "./pad-menu.js";
import { countsPoints, playerList, playing } from "./players.js";
import { questionSheet } from "./question-sheet.js";

/** The score pad for a game with real cards. */
export class PadPage extends Screen {
  /** @type {Pad | null} */
  pad = null;
  /** @type {Link | null} */
  #link = null;
  #entry = new Entry();
  #isMissing = false;
  #isQuestionPutOff = false;

  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code;
    this.outbox = new Outbox(
      code,
      (pad) => this.#accept(pad),
      (seat, objection) =>
        seat === undefined ? objection : `${this.pad?.players[seat].name}: ${objection}`,
    );
    this.#entry.lines = memory.get(`ticks.${code}`) ?? {};
  }

  connectedCallback() {
    this.#listen();
    this.look();
  }

  /** A circle's pad, or the next one, is kept by a token that this browser may know from elsewhere. */
  async look() {
    const known = this.#token;
    await findPlaces("pad", this.code).catch(() => {});
    if (!this.isConnected) return;
    if (pads.get(this.code).hidden) pads.update(this.code, { hidden: false });
    redraw();
    if (this.#token === known) return;
    this.#link?.close();
    this.#listen();
  }

  disconnectedCallback() {
    this.#link?.close();
    this.outbox.close();
  }

  /** Rounds still in the outbox count: the keeper goes on while the link is down. */
  get nextRound() {
    return (
      Math.max(this.pad?.rounds.length ?? 0, ...this.outbox.shown.map(({ round }) => round)) + 1
    );
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   */
  async call(name, request) {
    const whole = /** @type {Requests[Name]} */ ({ ...request, code: this.code });
    const answer = await call(name, whole, this.#token);
    if (answer?.standings) this.#accept(answer);
    return answer;
  }

  draw() {
    super.draw();
    // Only from the tab in use: each write makes the other tabs redraw.
    if (this.pad?.keeper && document.hasFocus())
      memory.set(`ticks.${this.code}`, this.#entry.lines);
  }

  view() {
    const { pad } = this;
    const isDown = this.#link?.state === "down";
    if (this.#isMissing) return missingPage(say("page.pad.missing"));
    if (!pad) return waitingPage(!isDown);
    const names = pad.players.map(({ name }) => name);
    const looks = pad.players.map(({ look }) => look);
    const counted = pad.rounds.filter(({ ignored }) => !ignored).map(({ standings }) => standings);
    const isOver = pad.winner !== null;
    const number = this.nextRound;
    return [
      isDown &&
        h(
          "p.link-down",
          { role: "alert" },
          say(pad.keeper ? "page.pad.link_down" : "page.link_down"),
        ),
      h(
        "main.page.pad",
        null,
        pageHead(isOver ? say("page.game_over") : say("page.round_n", { number }), [
          iconButton("rules", say("page.rules"), () => showRules(pad.rules)),
          iconButton("menu", say("page.menu"), () => showPadMenu(this, pad)),
        ]),
        isOver
          ? podium({ names, looks, ...pad }, [
              this.#again(pad),
              circleButton("pad", pad, pad.keeper ? () => this.#makeCircle(pad) : null),
            ])
          : playerList(pad, this.#entry, this.#choicesOf(pad)),
        pad.keeper && !isOver && h("div.dock", null, this.#confirmButton(pad)),
        h("div.column", null, racePanel(names, counted, pad.rules, looks), history(this, pad)),
      ),
    ];
  }

  /** The pad asks for more than who opened only when the winner, or a phase, hangs on it. */
  pressingSheet() {
    const { pad } = this;
    const asked = this.#question;
    if (!pad || !asked || this.#isQuestionPutOff) return null;
    const onclose = () => this.#putOffQuestion();
    return { ...questionSheet(pad, this.outbox, asked.question, asked.entry), onclose };
  }

  /** @param {Pad} pad */
  #choicesOf(pad) {
    return (/** @type {number} */ seat) => choicesIn(pad, this.outbox, this.nextRound, seat);
  }

  #putOffQuestion() {
    this.#isQuestionPutOff = true;
  }

  get #token() {
    return pads.get(this.code).tokens.at(-1) ?? null;
  }

  get #question() {
    const { pad } = this;
    const [waiting] = this.outbox.unsent;
    if (waiting?.question) return { question: waiting.question, entry: waiting.entry };
    if (waiting || !pad?.keeper || !pad.question) return null;
    const { results, first, out } = pad.rounds[pad.question.round - 1];
    return { question: pad.question, entry: { results, first, out } };
  }

  #listen() {
    const token = this.#token;
    this.#link = host.follow("pad", this.code, {
      hello: () => ({ token }),
      onmessage: ({ type, pad }, isFirst) => type === "pad" && this.#accept(pad, isFirst),
      onchange: () => attempt(() => this.outbox.send()),
      onrefused: (isMissing) => {
        this.#isMissing = isMissing;
        if (this.#isMissing) return redraw();
        pads.dropToken(this.code, token);
        notice(say("page.pad.handed_over"));
        this.#listen();
      },
    });
  }

  /**
   * @param {Pad} pad
   * @param {boolean} [isFromNewSocket] Then it stands even if older: a backup may be restored.
   */
  #accept(pad, isFromNewSocket) {
    const old = this.pad;
    if (pad.code !== this.code) return navigate(`/p/${pad.code}`, { replace: true });
    if (old && pad.version < old.version && !isFromNewSocket) return;
    this.pad = pad;
    const names = pad.players.map(({ name }) => name);
    pads.update(pad.code, { names, over: Boolean(pad.next_pad), gone: false, touched: Date.now() });
    guideTo(pad.rules); // so that the rules can be read even once the link is down
    if (!old && pad.scored) attempt(learnCardPoints);
    if (old && old.rounds.length < pad.rounds.length) {
      const { winner, rounds } = pad;
      announce(
        winner === null
          ? say("page.round_over", { number: rounds.length })
          : say("page.wins", { name: names[winner] }),
      );
    }
    redraw();
  }

  /** @param {Pad} pad */
  #confirmButton(pad) {
    const refused = this.outbox.unsent.find(({ objection }) => objection);
    if (refused) {
      const label = say("page.pad.correct", { number: refused.round });
      return button("primary", label, () => correctRound(this, pad, refused.round, refused.entry));
    }
    if (this.#question) {
      return button(
        "primary",
        say(
          this.#question.question.code === "which_phase"
            ? "page.pad.answer_phase"
            : "page.pad.answer",
        ),
        () => {
          this.#isQuestionPutOff = false;
        },
      );
    }
    return button("primary", say("page.pad.confirm", { number: this.nextRound }), () =>
      this.#confirm(pad),
    );
  }

  /** @param {Pad} pad */
  async #confirm(pad) {
    const round = this.nextRound;
    const entry = this.#entry.finish(pad, playing(pad), countsPoints(pad), this.#choicesOf(pad));
    const doubt = doubtAbout(pad, entry);
    const choices = [
      { label: say("page.pad.sure.yes"), value: true, style: "plain" },
      { label: say("page.pad.sure.no"), value: false, style: "primary" },
    ];
    if (doubt && !(await ask(say("page.pad.sure"), choices, h("p", null, doubt)))) return;
    this.#entry = new Entry();
    this.#isQuestionPutOff = false;
    await this.outbox.put(round, entry);
    const objection = this.outbox.unsent.find((waiting) => waiting.round === round)?.objection;
    if (!objection) return;
    this.outbox.drop(round);
    this.#entry = new Entry(entry);
    notice(objection);
  }

  /** @param {Pad} pad */
  async #makeCircle({ players }) {
    const choices = players.map(({ name }, value) => ({
      label: nameTag(name),
      value,
      style: "plain",
    }));
    const seat = host.reachesOtherDevices ? await ask(say("page.claim.which.member"), choices) : 0;
    return seat === null ? null : this.call("make_circle_of_pad", { seat });
  }

  /** @param {Pad} pad */
  #again(pad) {
    const go = async () => {
      const code = pad.keeper ? (await this.call("next_pad", {})).code : pad.next_pad;
      if (!code) return;
      if (this.#token) pads.addToken(code, this.#token);
      pads.update(pad.code, { over: true });
      navigate(`/p/${code}`);
    };
    return (
      (pad.keeper || pad.next_pad) &&
      button("primary", say(pad.next_pad ? "page.join_rematch" : "page.pad.again"), go)
    );
  }
}

customElements.define("pad-page", PadPage);
