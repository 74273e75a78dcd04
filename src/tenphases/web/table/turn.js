/** @import {Table} from "../types.js" */
/** @import {Hand, Held} from "./hand.js" */
/** @import {TableClient} from "./client.js" */
import { h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { ask } from "../core/sheet.js";
import { notice } from "../core/voice.js";
import { say } from "../core/words.js";
import { cardFace, cardRow, meldRow } from "../parts/card.js";
import { NearestCards } from "./nearest.js";

const HINT_RETRY_MS = 2000;

/**
 * Turns one seat's taps into moves. It knows no game rules: it highlights what `table.legal` lists,
 * and sends any other attempt to the server, whose refusal explains what is wrong.
 */
export class Turn {
  isSending = false;
  isArranging = false;
  /** @type {{move: string, reason: string, ply: number} | null} */
  #hint = null;
  #isHintComing = false;
  #nearest = new NearestCards();

  /**
   * @param {TableClient} client
   * @param {Table} table
   * @param {Hand} hand
   */
  constructor(client, table, hand) {
    this.client = client;
    this.table = table;
    this.hand = hand;
  }

  /** @param {Table} table */
  follow(table) {
    this.table = table;
    this.hand.follow(table);
    if (!this.isPlaying && !this.isArranging) this.hand.selected = null;
  }

  get isMine() {
    return this.table.legal.length > 0;
  }

  get isPlaying() {
    return this.isMine && this.table.stage === "play";
  }

  get isChoosing() {
    return this.isMine && this.table.stage === "choose";
  }

  /** The card that the next tap on a target would play. */
  get card() {
    return this.isArranging ? undefined : this.hand.selected?.card;
  }

  /**
   * The `open` move that the Open button would play, if any: the hint's, or else the player's own
   * arrangement, or else the first legal one.
   */
  get opening() {
    const [best] = this.moves("open");
    return this.hint?.move.startsWith("open") ? this.hint.move : best && (this.hand.laying || best);
  }

  /** The cards of the hand that the Open button would lay. */
  get openingCards() {
    return this.hand.find(this.opening?.split(" ") ?? []);
  }

  /** The hand's cards that come nearest to making its phase, or null if that aid is not shown. */
  get nearest() {
    return this.#nearest.of(this);
  }

  /** Whether the selected card fits a group, though it cannot be hit before the next turn. */
  get fitsLater() {
    return this.table.next_turn_hits.includes(this.card ?? "");
  }

  get hint() {
    return this.#hint?.ply === this.table.ply ? this.#hint : null;
  }

  /** The card of the hand that the hint would play. */
  get advisedCard() {
    const [verb, card] = this.hint?.move.split(" ") ?? [];
    return { skip: "S", hit: card, discard: card }[verb];
  }

  /**
   * Return the legal moves that begin with `words`. For example, `moves("hit", "R4")`.
   * @param {(string | number | undefined)[]} words
   */
  moves(...words) {
    const start = `${words.map(String).join(" ")} `;
    return this.table.legal.filter((move) => `${move} `.startsWith(start));
  }

  /**
   * Whether the selected card can be played on the discard pile. A Skip that has several possible
   * victims is played on a seat instead.
   */
  get canDiscard() {
    return (this.card === "S" ? this.moves("skip") : this.moves("discard", this.card)).length === 1;
  }

  /** Return whether a card may be played now. If not, show a notice that says why. */
  mayPlayCard() {
    if (this.isArranging) notice(say("page.arrange.how"));
    return !this.isArranging && this.#check("play");
  }

  /** @param {Held} held */
  tapCard(held) {
    const { hand } = this;
    if (this.isArranging && hand.selected) {
      hand.move(hand.selected, hand.cards.indexOf(held));
      hand.selected = null;
    } else if (this.isArranging || this.#check("play")) {
      hand.selected = hand.selected === held ? null : held;
    }
  }

  /** @param {number} place */
  choose(place) {
    return this.#send(`choose ${place}`);
  }

  draw() {
    return this.#check() && this.#send("draw");
  }

  tapDiscardPile() {
    return this.isPlaying ? this.discard() : this.#check() && this.#send("take");
  }

  /** @param {string} [move] */
  open(move = this.opening) {
    const { seats, seat } = this.table;
    if (seats[seat ?? 0].opened) return notice(say("refusal.already_opened"));
    if (!this.#check("play")) return;
    return move ? this.#send(move) : notice(say("page.no_opening"));
  }

  /**
   * Add the selected card to a meld, and ask which end of a run if that is needed.
   * @param {number} index The meld's index on the table.
   * @param {string} [end] `low` or `high`, for a Wild that fits both ends of a run.
   */
  async hit(index, end) {
    if (!this.#check("card")) return;
    const moves = this.moves("hit", this.card, index);
    const move =
      moves.length > 1
        ? (moves.find((each) => each.endsWith(` ${end}`)) ?? (await this.#whichEnd(index, moves)))
        : (moves[0] ?? `hit ${this.card} ${index}`);
    if (move) await this.#send(move);
  }

  async discard() {
    const { card } = this;
    if (!this.#check("card") || !card) return;
    if (card === "S") return this.#skipSomeone();
    const fits = this.moves("hit", card).length > 0 ? "hit" : this.fitsLater && "hit_later";
    const isAmong = (/** @type {Held[]} */ cards) =>
      cards.some((held) => held === this.hand.selected);
    const regret =
      (card === "W" && "wild") ||
      (isAmong(this.openingCards) && "opening") ||
      (isAmong(this.hand.aside) && "aside") ||
      fits;
    const isAdvised = this.hint?.move === `discard ${card}`;
    if (this.canDiscard && regret && !isAdvised && this.table.hand.length > 1) {
      const choices = [
        { label: say("page.keep"), value: false, style: "primary" },
        { label: say("page.discard_anyway"), value: true, style: "plain" },
      ];
      const why = h("p", null, say(`page.regret.${regret}`));
      const body = h("div.figure", null, h("div.picture", null, cardRow([card])), why);
      if (!(await ask(say("page.regret"), choices, body))) return;
    }
    await this.#send(`discard ${card}`);
  }

  /** @param {number} seat */
  skip(seat) {
    return this.#send(`skip ${seat}`);
  }

  async askHint() {
    if (!this.#check()) return;
    const { reason } = await this.#fetchHint();
    this.hand.selected = this.hand.cards.find((held) => held.card === this.advisedCard) ?? null;
    notice(reason);
  }

  /**
   * Fetch the hint for this position in the background, if it is missing. No card gets selected,
   * since in the guided game the player makes every tap.
   */
  keepHinted() {
    if (!this.isMine || this.hint || this.#isHintComing) return;
    this.#isHintComing = true;
    this.#fetchHint()
      .catch(() => new Promise((resume) => setTimeout(resume, HINT_RETRY_MS)))
      .finally(() => {
        this.#isHintComing = false;
        redraw();
      });
  }

  async #fetchHint() {
    const { seat, ply } = this.table;
    this.#hint = { ...(await this.client.call(seat, "give_hint", {})), ply };
    return this.#hint;
  }

  /**
   * Play a Skip if there is no choice of victim, or else tell the player to tap a seat. No sheet is
   * opened, since it would cover the seats that the player must compare.
   */
  #skipSomeone() {
    const [only = "discard S", ...others] = this.moves("skip");
    return others.length ? notice(say("page.skip_whom")) : this.#send(only);
  }

  /**
   * @param {number} index
   * @param {string[]} moves
   */
  #whichEnd(index, moves) {
    const meld = this.table.melds[index];
    const choices = moves.map((value) => {
      const number = value.endsWith("low") ? meld.low - 1 : meld.high + 1;
      const label = [
        h("span.card-row", null, cardFace("W", number)),
        say("page.wild_as", { number }),
      ];
      return { value, label, style: value === this.hint?.move ? "primary" : "plain" };
    });
    return ask(say("page.which_end"), choices, meldRow(meld));
  }

  /**
   * Return whether it is this seat's turn and `step` has been reached: `play` after the draw,
   * `card` once a card is also selected. If not, show a notice that says what to do first.
   * @param {"play" | "card"} [step]
   */
  #check(step) {
    let key = null;
    if (!this.isMine) key = "page.not_your_turn";
    else if (step && this.isChoosing) key = "refusal.choose_first";
    else if (step && !this.isPlaying) key = "refusal.draw_first";
    else if (step === "card" && !this.card) key = "page.pick_card_first";
    if (key) notice(say(key));
    return !key;
  }

  /** @param {string} move */
  async #send(move) {
    if (this.isSending) return;
    this.isSending = true;
    try {
      await this.client.play(this.table, move);
    } finally {
      this.isSending = false;
    }
  }
}
