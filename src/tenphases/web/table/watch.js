/** @import {FoundGame} from "../types.js" */
import { backend } from "../core/backend.js";
import { navigate } from "../core/navigation.js";
import { Repeating } from "../core/repeating.js";
import { announce } from "../core/voice.js";
import { say } from "../core/words.js";
import { findGame } from "../people/refresh.js";
import { isOver } from "../phone/rooms.js";

/**
 * Polls a table and its latest rematch while the player reads about the game, to tell them when
 * others are waiting for them. When a rematch starts, it takes the player, or a watcher, there.
 */
export class TableWatch {
  /**
   * The code of the table that waits for the player and the key of the message to show, or null.
   */
  waiting = /** @type {{code: string, words: string} | null} */ (null);
  /** @type {Repeating | null} */
  #asking = null;
  #latest = "";
  /**
   * Whether this page was open before the rematch began. Someone who opens an old game during its
   * rematch has come to read it, and is not taken away.
   */
  #wasHereBeforeStart = false;
  #isWatching = false;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /**
   * Take in the table's latest state from its own page, and poll only while it has a rematch.
   * @param {{rematch: string | null}} table
   * @param {boolean} isWatching Whether this device has no seat at the table.
   */
  follow({ rematch }, isWatching) {
    this.#isWatching = isWatching;
    this.#wasHereBeforeStart ||= !rematch;
    if (rematch) this.start();
    else this.stop();
  }

  start() {
    if (backend.reachesOtherDevices) this.#asking ??= new Repeating(() => this.#ask());
  }

  stop() {
    this.#asking?.stop();
    [this.#asking, this.#latest, this.waiting] = [null, "", null];
  }

  async #ask() {
    // A summary, since following the table would count as being at it.
    const found = await findGame("table", this.#latest || this.code);
    if (!this.#asking) return;
    const game = found?.game;
    if (game?.rematch) {
      this.#latest = game.rematch;
      return this.#asking.now();
    }
    if (!game) this.#latest = ""; // a deleted rematch may be made again
    const isAlone = game && game.players.filter(({ bot }) => !bot).length < 2;
    if (isAlone && !this.#isWatching) this.#asking.stop();
    const words = found && this.#wordsFor(found);
    const isRematchOn = this.#latest && game?.status === "playing";
    if (isRematchOn && (words || this.#isWatching) && this.#wasHereBeforeStart)
      return navigate(`/t/${game.code}`);
    this.#wasHereBeforeStart ||= !this.#latest || game?.status !== "playing";
    if (words && words !== this.waiting?.words) announce(say(words));
    this.waiting = game && words ? { code: game.code, words } : null;
  }

  /** @param {FoundGame} found */
  #wordsFor({ game, places }) {
    if (!places.length || isOver(game)) return null;
    if (this.#latest) return `page.rematch.${game.status}`;
    return places.some(({ seat }) => seat === game.turn) ? "page.your_turn" : null;
  }
}
