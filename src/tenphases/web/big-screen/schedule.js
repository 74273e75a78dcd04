/** @import {RoomKind} from "../core/backend.js" */
/** @import {Circle} from "../types.js" */
/** @typedef {{kind: RoomKind, code: string}} Game */
import { CircleClient } from "../circle/client.js";
import { Repeating } from "../core/repeating.js";
import { Watched } from "./watched.js";

/**
 * How long a podium is shown: when another game is ready, and on a circle's screen when none is.
 */
const [PODIUM_MS, LAST_PODIUM_MS] = [12_000, 60_000];
/**
 * How long to wait before requesting a missing game again. The server counts each such request as a
 * guess at a code.
 */
const RETRY_MS = 60_000;
/**
 * How far a game's last move may lag behind its circle's latest before the screen switches away.
 */
const IDLE_SECONDS = 60;

/**
 * Chooses which game a big screen shows: a game's latest rematch, or the game a circle is playing.
 */
export class Schedule {
  /** @type {Watched | null} */
  shown = null;
  /** @type {CircleClient | null} */
  client = null;
  /**
   * The game to show next. It replaces `shown` only once its state has arrived.
   * @type {Watched | null}
   */
  #coming = null;
  #comingSince = 0;
  /**
   * The game named in the page's address, or null if the address names a circle.
   * @type {Game | null}
   */
  #first = null;
  #repeating;

  /**
   * @param {string} section `t`, `p` or `c`, as in the address.
   * @param {string} code
   */
  constructor(section, code) {
    if (section === "c") this.client = new CircleClient(code);
    else this.#first = { kind: section === "t" ? "table" : "pad", code };
    // It also redraws, which is what moves on when a podium's time is up.
    this.#repeating = new Repeating(async () => this.client?.load());
  }

  get isMissing() {
    const { client } = this;
    return client ? client.isMissing || client.isDamaged : !this.shown && !!this.#coming?.isMissing;
  }

  get isLinked() {
    return (this.shown ?? this.client ?? this.#coming)?.isLinked ?? true;
  }

  /** Switch to the game that should be shown now, if it is not the one on the screen. */
  advance() {
    if (this.shown?.isMissing) this.#show(null);
    const wanted = this.#wanted();
    const isStale = this.#coming?.isMissing && Date.now() - this.#comingSince > RETRY_MS;
    if (this.#coming && (this.#coming.code !== wanted?.code || isStale)) {
      this.#coming.close();
      this.#coming = null;
    }
    if (wanted && wanted.code !== this.shown?.code && !this.#coming)
      [this.#coming, this.#comingSince] = [new Watched(wanted.kind, wanted.code), Date.now()];

    const endedFor = Date.now() - (this.shown?.endedAt ?? 0);
    if (this.#coming?.isKnown && endedFor > PODIUM_MS) {
      this.#show(this.#coming);
      this.#coming = null;
      this.advance();
    } else if (!wanted && endedFor > LAST_PODIUM_MS && this.shown?.endedAt !== null)
      this.#show(null);
  }

  close() {
    this.#repeating.stop();
    this.shown?.close();
    this.#coming?.close();
  }

  /** @returns {Game | null} */
  #wanted() {
    const { shown, client } = this;
    if (client) return client.circle && gameInPlay(client.circle, shown?.code);
    return shown ? { kind: shown.kind, code: shown.rematch ?? shown.code } : this.#first;
  }

  /** @param {Watched | null} game */
  #show(game) {
    this.shown?.close();
    this.shown = game;
  }
}

/**
 * Return the game that a circle is playing, or null. An unfinished game does not count if it went
 * idle before the circle's latest game.
 * @param {Circle} circle
 * @param {string | undefined} shown The code of the game on the screen, which is preferred.
 */
function gameInPlay({ in_play, games }, shown) {
  const latest = Math.max(...[...in_play, ...games].map(({ moved_at }) => moved_at));
  const live = in_play.filter(({ moved_at }) => latest - moved_at <= IDLE_SECONDS);
  const game =
    live.find(({ code }) => code === shown) ?? live.sort((a, b) => b.moved_at - a.moved_at)[0];
  return game ? { kind: /** @type {RoomKind} */ (game.kind), code: game.code } : null;
}
