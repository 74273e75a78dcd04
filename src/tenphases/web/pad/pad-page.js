/** @import {Link} from "../core/backend.js" */
/** @import {Pad, Requests} from "../types.js" */

import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { attempt, redraw } from "../core/redraw.js";
import { Screen } from "../core/screen.js";
import { closeSheet } from "../core/sheet.js";
import { announce, notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { button, linkDownNote, pageHead, waitingPage } from "../parts/controls.js";
import { missingGamePage } from "../parts/deletion.js";
import { guideTo } from "../parts/guide.js";
import { iconButton } from "../parts/icons.js";
import { racePanel } from "../parts/race.js";
import { showRules } from "../parts/rules-sheet.js";
import { Access } from "../people/access.js";
import { questionSheet as peopleSheet } from "../people/questions.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { markGone } from "../phone/rooms.js";
import { correctRound } from "./correction.js";
import { isSure } from "./doubts.js";
import { isPadOver, padEnding } from "./ending.js";
import { Entry } from "./entry.js";
import { history, strandedRounds } from "./history.js";
import { keepSeen, lastSeen } from "./last-seen.js";
import { Outbox, strandRounds } from "./outbox.js";
import { showPadMenu } from "./pad-menu.js";
import { countsPoints, playerList, playing } from "./players.js";
import { headStartOffer } from "./players-sheet.js";
import { project } from "./projection.js";
import { questionSheet } from "./question-sheet.js";
import { keepTicks, tickedEntry } from "./ticks.js";

/** The score pad for a game with real cards. */
export class PadPage extends Screen {
  /** @type {Pad | null} */
  pad = null;
  /** @type {Link | null} */
  #link = null;
  /** @type {string | null} */
  #linkedToken = null;
  #whyMissing = "";
  #isQuestionPutOff = false;

  /** @param {string} code */
  constructor(code) {
    super();
    this.code = code;
    this.access = new Access("pad", code, () => this.#strandIfNotKept());
    this.outbox = new Outbox(
      code,
      () => this.access.tokens[0],
      (pad) => this.#accept(pad),
      (seat, objection) =>
        seat === undefined ? objection : `${this.pad?.players[seat].name}: ${objection}`,
    );
  }

  connectedCallback() {
    this.access.start();
  }

  disconnectedCallback() {
    this.access.stop();
    this.#link?.close();
    this.outbox.close();
  }

  /**
   * The number of the round to enter next. Unsent rounds count, so that scoring goes on offline.
   */
  get nextRound() {
    return (
      Math.max(this.pad?.rounds.length ?? 0, ...this.outbox.shown.map(({ round }) => round)) + 1
    );
  }

  /**
   * Whether the connection is down. Rounds can still be entered and corrected, but nothing else
   * works.
   */
  get isOffline() {
    return this.#link?.state === "down";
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

  /**
   * Remove the last round, whether it is on the server or still unsent.
   * @param {number} round That round's number.
   */
  async removeRound(round) {
    const ticked = tickedEntry(this.code, this.nextRound);
    if (round <= (this.pad?.rounds.length ?? 0)) await this.call("remove_round", { n: round });
    this.outbox.drop(round);
    keepTicks(this.code, round, ticked);
  }

  draw() {
    const isLinkStale = !this.#link || this.#token !== this.#linkedToken;
    if (this.isConnected && !this.#whyMissing && this.access.isReady && isLinkStale) this.#listen();
    super.draw();
  }

  view() {
    const { isOffline } = this;
    if (this.#whyMissing) return missingGamePage("pad", this.code, this.#whyMissing);
    if (isOffline) this.pad ??= lastSeen(this.code);
    const pad = this.shown;
    if (!pad) return waitingPage(!isOffline);
    const isOver = pad.winner !== null || pad.ended;
    const goesOn = !isOver && !pad.likely?.length;
    const heading = isOver
      ? say("page.game_over")
      : say("page.round_n", { number: this.nextRound - Number(!goesOn) });
    const action = pad.keeper && (this.#pendingButton(pad) || (goesOn && this.#confirmButton(pad)));
    const counted = pad.rounds.filter(({ ignored }) => !ignored).map(({ standings }) => standings);
    const refused = this.outbox.unsent.find(({ objection }) => objection);
    const runners = pad.order.map((seat) => ({ ...pad.players[seat], seat }));
    return [
      isOffline && linkDownNote(pad.keeper ? "page.pad.link_down" : undefined),
      h(
        "main.page.pad",
        null,
        pageHead(heading, [
          iconButton("rules", say("page.rules"), () => showRules(pad.rules)),
          iconButton("menu", say("page.menu"), () => showPadMenu(this)),
        ]),
        strandedRounds(this, pad),
        refused &&
          h(
            "p.callout.refused",
            { role: "alert" },
            say("page.pad.refused", { number: refused.round, reason: refused.objection ?? "" }),
          ),
        isOver
          ? padEnding(this, pad)
          : playerList(pad, tickedEntry(this.code, this.#tickedRound), headStartOffer(this, pad)),
        action && h("div.dock", null, action),
        h("div.column", null, racePanel(runners, counted, pad.rules), history(this, pad)),
      ),
    ];
  }

  /**
   * Return a sheet with any pending question: about the circle's people, or about a round. The pad
   * asks for more than who opened only when the winner, or a player's phase, depends on it.
   */
  pressingSheet() {
    if (!this.pad || this.#whyMissing) return null;
    const aboutPeople = peopleSheet([this.access.circle]);
    if (aboutPeople) return aboutPeople;
    const asked = this.#question;
    const pad = asked && !this.#isQuestionPutOff && this.shown;
    if (!pad) return null;
    const onclose = () => this.#putOffQuestion();
    return { ...questionSheet(pad, this.outbox, asked.question, asked.entry), onclose };
  }

  staysAwake() {
    return Boolean(this.pad && this.pad.winner === null && !this.pad.ended && !this.#whyMissing);
  }

  /**
   * The pad to display: the server's, plus the unsent rounds up to one that the server has refused.
   */
  get shown() {
    const { pad } = this;
    const unsent = pad?.keeper ? this.outbox.shown : [];
    return (
      pad &&
      project(
        pad,
        unsent.filter(({ objection }) => !objection),
      )
    );
  }

  /**
   * The round that the form's inputs belong to. It is past `nextRound` while the previous round is
   * being stored and is not shown yet.
   */
  get #tickedRound() {
    return Math.max(this.nextRound, ...this.outbox.unsent.map(({ round }) => round + 1));
  }

  #strandIfNotKept() {
    if (!this.access.tokens.length) strandRounds(this.code);
  }

  #putOffQuestion() {
    this.#isQuestionPutOff = true;
  }

  get #token() {
    return this.access.tokens[0] ?? this.access.overseer;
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
    this.#link?.close();
    this.#linkedToken = token;
    this.#link = backend.follow("pad", this.code, {
      hello: () => ({ token }),
      onmessage: ({ type, pad }, isFirst) => type === "pad" && this.#accept(pad, isFirst),
      onchange: () => attempt(() => this.outbox.send()),
      onrefused: (why) => {
        this.#whyMissing = why;
        if (why !== "damaged") markGone("pad", this.code);
        this.access.refresh().catch(() => {});
        redraw();
      },
    });
  }

  /**
   * Take in a pad from the backend, unless it is older than the current one.
   * @param {Pad} pad
   * @param {boolean} [isFromNewSocket] If true, even an older pad is accepted, since the server may
   *   have been restored from a backup.
   */
  #accept(pad, isFromNewSocket) {
    const old = this.pad;
    if (pad.code !== this.code) return navigate(`/p/${pad.code}`, { replace: true });
    if (old && pad.version < old.version && !isFromNewSocket) return;
    if (this.#token !== this.#linkedToken) return redraw();
    this.pad = pad;
    if (backend.reachesOtherDevices) keepSeen(pad);
    if (!old) own.set(`dropped.${pad.code}`, null);
    if (old?.keeper && !pad.keeper) closeSheet();
    const isOver = isPadOver(pad);
    this.access.follow(pad, [pad.kept_by.id, isOver]);
    const names = pad.players.map(({ name }) => name);
    const listed = names.filter((_, seat) => !pad.players[seat].removed);
    cache.update(pad.code, {
      kind: "pad",
      names: listed,
      over: isOver,
      gone: false,
    });
    own.set(`followed.${pad.code}`, true);
    guideTo(pad.rules); // so that the rules can be read even once the link is down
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

  /**
   * Return a button for what must be settled before the next round, if anything: a refused round to
   * correct, or a question to answer.
   * @param {Pad} pad
   */
  #pendingButton(pad) {
    const refused = this.outbox.unsent.find(({ objection }) => objection);
    if (refused) {
      const label = say("page.pad.correct", { number: refused.round });
      return button("primary", label, () => correctRound(this, pad, refused.round, refused.entry));
    }
    const code = this.#question?.question.code;
    const label = say(code === "which_phase" ? "page.pad.answer_phase" : "page.pad.answer");
    const answer = () => {
      this.#isQuestionPutOff = false;
    };
    return code && button("primary", label, answer);
  }

  /** @param {Pad} pad */
  #confirmButton(pad) {
    const number = this.nextRound;
    const label = say("page.pad.confirm", { number });
    return button("primary", label, () => this.#confirm(pad, number));
  }

  /**
   * @param {Pad} pad
   * @param {number} round
   */
  async #confirm(pad, round) {
    const choicesOf = (/** @type {number} */ seat) => pad.players[seat].choices;
    const ticked = tickedEntry(this.code, round);
    const entry = ticked.finish(pad, playing(pad), countsPoints(pad), choicesOf);
    // Another tab may have finished the round while the question was up.
    if (!(await isSure(pad, entry)) || round !== this.nextRound) return;
    keepTicks(this.code, round + 1, new Entry());
    this.#isQuestionPutOff = false;
    scrollTo(0, 0); // to the new heading and dealer
    // Not awaited: on a link that hangs, the next round can be entered meanwhile.
    attempt(async () => {
      await this.outbox.put(round, entry);
      const last = this.outbox.unsent.at(-1);
      if (last?.round !== round || !last.objection) return;
      this.outbox.drop(round);
      keepTicks(this.code, round, ticked);
      notice(last.objection);
    });
  }
}

customElements.define("pad-page", PadPage);
