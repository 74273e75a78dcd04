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
 * What one seat's taps mean. It knows no rule: it lights what `table.legal` lists, and sends any
 * other attempt to the server, whose refusal says why not.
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

  /** The one that is ticked, and that Open lays. */
  get opening() {
    const [best] = this.moves("open");
    return this.hint?.move.startsWith("open") ? this.hint.move : best && (this.hand.laying || best);
  }

  /** The cards of the hand that Open would lay. */
  get openingCards() {
    return this.hand.find(this.opening?.split(" ") ?? []);
  }

  /** The cards that come nearest to the phase, or null if they are not shown. */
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
   * The legal moves that begin with these words.
   * @param {(string | number | undefined)[]} words
   */
  moves(...words) {
    const start = `${words.map(String).join(" ")} `;
    return this.table.legal.filter((move) => `${move} `.startsWith(start));
  }

  /** Whether the discards are a target. A Skip with a choice goes to a seat instead. */
  get canDiscard() {
    return (this.card === "S" ? this.moves("skip") : this.moves("discard", this.card)).length === 1;
  }

  /** If not, it says why. */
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
   * @param {number} index
   * @param {string} [end] `low` or `high`, for a Wild that fits both.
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

  /** Unasked, and selecting nothing: in the guided game each tap is the player's own. */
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

  /** No sheet asks whom: it would cover the seats, which are what one chooses by. */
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
   * Whether the turn has got as far as that step; if not, say what comes first.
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
