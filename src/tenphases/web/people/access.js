/** @import {Notice} from "../types.js" */
import { backend } from "../core/backend.js";
import { navigate } from "../core/navigation.js";
import { newQueue } from "../core/queue.js";
import { redraw } from "../core/redraw.js";
import { Repeating } from "../core/repeating.js";
import { cache } from "../phone/cache.js";
import { circleOf, heldIn, ownCircle } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";
import { toastNews } from "./news.js";
import { findGame, refreshCircle } from "./refresh.js";

/**
 * Tracks which of this phone's tokens work in one table or pad, while that game's page is shown.
 */
export class Access {
  /** Whether the backend has confirmed the tokens since the page was opened. */
  isKnown = false;
  /** @type {Repeating | null} */
  #refreshing = null;
  /** @type {Notice[]} */
  #notices = [];
  #viewState = "";
  #askedFor = "";
  #isMissing = false;
  #inTurn = newQueue();

  /**
   * @param {"table" | "pad"} kind
   * @param {string} code
   * @param {(lost: string[]) => void} onrefresh Called after each refresh with the tokens that have
   *   lost their seats.
   */
  constructor(kind, code, onrefresh) {
    const cached = cache.get(code);
    this.kind = kind;
    this.code = code;
    this.onrefresh = onrefresh;
    /** The tokens that hold a seat at the table, or that are the pad's scorekeeper's. */
    this.tokens = cached.tokens ?? [];
    /** A token that has powers over the game but no seat in it, or null. */
    this.overseer = cached.overseer ?? null;
    /**
     * Whether to connect to the game yet: true once tokens are cached or the first lookup has
     * ended. After a failed lookup, connecting shows what is wrong.
     */
    this.isReady = this.tokens.length > 0;
  }

  /** This phone's cached record of the game's circle, with its tokens there. */
  get circle() {
    return ownCircle(circleOf(this.code));
  }

  start() {
    this.#refreshing = new Repeating(() => this.#check());
    addEventListener("storage", this.#refreshIfStale);
  }

  stop() {
    this.#refreshing?.stop();
    this.#refreshing = null;
    removeEventListener("storage", this.#refreshIfStale);
  }

  /**
   * Take in the game's latest state, and check the tokens again if anything that affects them
   * changed.
   * @param {{circle: string | null, founder: number, notices: Notice[]}} view
   * @param {unknown[]} facts Any other values from that state that affect the tokens.
   */
  follow({ circle, founder, notices }, facts) {
    this.#notices = notices;
    const state = JSON.stringify([circle, founder, notices.at(-1)?.at, facts]);
    if (state === this.#viewState) return;
    this.#viewState = state;
    this.#refreshing?.now();
  }

  /** Ask the backend which tokens work in the game, once any earlier request has finished. */
  refresh() {
    return this.#inTurn(() => this.#ask());
  }

  async #ask() {
    const state = this.#state();
    try {
      const found = await findGame(this.kind, this.code);
      // Or a cache that this answer has filled, and that is then thrown away, would look unchanged.
      this.#askedFor = state === this.#state() ? state : "";
      this.#isMissing = !found;
      if (!found) return;
      const held = found.places.map(({ token }) => token);
      const lost = this.tokens.filter((token) => !held.includes(token));
      Object.assign(this, { tokens: held, overseer: found.overseer, isKnown: true });
      this.onrefresh(lost);
    } finally {
      this.isReady = true;
      redraw();
    }
  }

  async #check() {
    // No view tells of a claim on someone who is not at the game, or of a deleted game's return.
    const { circle } = this;
    const mayChangeUnseen = circle?.name || heldIn(circle, "waiting").length || this.#isMissing;
    const isPolled = mayChangeUnseen && backend.reachesOtherDevices;
    if (isPolled && this.#state() === this.#askedFor) await refreshCircle(circleOf(this.code));
    const { kind, gone } = cache.get(this.code);
    if (this.#isMissing && kind === this.kind && gone === false && this.#refreshing)
      return navigate(`/${kind[0]}/${this.code}`, { replace: true });
    if (this.#state() !== this.#askedFor) await this.refresh();
    if (this.circle && !document.hidden) toastNews(this.circle, this.#notices);
  }

  /**
   * Check the tokens again if storage has changed: another tab may have gained a token, or the
   * cache may have been cleared.
   */
  #refreshIfStale = () => {
    if (this.#state() !== this.#askedFor) this.#refreshing?.now();
  };

  #state() {
    const kept = new Set(tokens.all().map(({ token }) => token));
    const states = this.circle?.tokens.map(({ state }) => state);
    return JSON.stringify([this.#viewState, kept.size, states]);
  }
}
