/** @import {Pad, RoundResults} from "../types.js" */
/** @import {UnsentRound} from "../phone/unsent.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { backend } from "../core/backend.js";
import { redraw } from "../core/redraw.js";
import { unsent } from "../phone/unsent.js";

/**
 * The queue of a pad's rounds that are waiting to be sent. Every round is stored here first, so one
 * entered offline survives a reload and is sent later.
 */
export class Outbox {
  #isSending = false;
  #retry = 0;

  /**
   * @param {string} code
   * @param {() => string | undefined} keeperToken
   * @param {(pad: Pad) => void} onpad
   * @param {(seat: number | undefined, objection: string) => string} about Returns a refusal's
   *   message with the name of the seat's player added.
   */
  constructor(code, keeperToken, onpad, about) {
    this.keeperToken = keeperToken;
    this.about = about;
    this.code = code;
    this.onpad = onpad;
  }

  get unsent() {
    return unsent.get("rounds", this.code) ?? [];
  }

  /**
   * The unsent rounds to show. If the backend runs on this device there is no network to wait for,
   * so only the rounds that it has asked about or refused are included.
   */
  get shown() {
    return this.unsent.filter(
      (each) => backend.reachesOtherDevices || each.question || each.objection,
    );
  }

  /**
   * @param {number} round
   * @param {RoundResults} entry
   */
  put(round, entry) {
    this.#replace(round, { round, entry, token: this.keeperToken() });
    return this.send();
  }

  /**
   * The rounds that were still unsent when someone else became the scorekeeper. They are sent only
   * if the user asks.
   */
  get stranded() {
    return unsent.get("stranded", this.code) ?? [];
  }

  /** @param {number} place An index into `stranded`. */
  dropStranded(place) {
    const others = this.stranded.filter((_, each) => each !== place);
    unsent.set("stranded", this.code, others);
  }

  /** @param {number} round */
  drop(round) {
    this.#replace(round, null);
  }

  close() {
    clearTimeout(this.#retry);
  }

  /**
   * Send the queued rounds in order, and stop at one that the scorekeeper must answer for or
   * correct. Retry after a temporary error: sending a round twice is harmless.
   */
  async send(failures = 0) {
    const [waiting] = this.unsent;
    if (this.#isSending || !waiting || waiting.question || waiting.objection) return;
    const { round, entry, token = this.keeperToken() } = waiting;
    if (!token) return;
    const isUnchanged = () => JSON.stringify(this.unsent[0]) === JSON.stringify(waiting);
    clearTimeout(this.#retry);
    this.#isSending = true;
    try {
      this.onpad(await call("enter_round", { ...entry, code: this.code, n: round }, token));
      if (isUnchanged()) this.drop(round);
    } catch (error) {
      if (!(error instanceof Refusal) || isPassing(error)) {
        this.#retry = setTimeout(() => this.send(failures + 1), retryPause(failures));
        return;
      }
      if (error.code === "bad_token") return strandRounds(this.code);
      const seats = error.details?.seats;
      const answer = seats
        ? { question: { round, code: error.code, seats } }
        : { objection: this.about(error.details?.seat, error.message) };
      if (isUnchanged()) this.#replace(round, { round, entry, token, ...answer });
    } finally {
      this.#isSending = false;
      redraw();
    }
    await this.send();
  }

  /**
   * @param {number} round
   * @param {UnsentRound | null} waiting
   */
  #replace(round, waiting) {
    const rounds = this.unsent.filter((other) => other.round !== round).concat(waiting ?? []);
    rounds.sort((a, b) => a.round - b.round);
    unsent.set("rounds", this.code, rounds);
  }
}

/**
 * Move a pad's unsent rounds from its queue to its stranded rounds, which are not sent
 * automatically, because another scorekeeper may have entered those rounds since.
 * @param {string} code
 */
export function strandRounds(code) {
  const rounds = (unsent.get("rounds", code) ?? []).map(({ round, entry }) => ({ round, entry }));
  if (!rounds.length) return;
  unsent.set("stranded", code, [...(unsent.get("stranded", code) ?? []), ...rounds]);
  unsent.set("rounds", code, null);
}

/** Try once to send every pad's unsent rounds. */
export async function sendUnsent() {
  for (const code of unsent.ids("rounds")) {
    const outbox = new Outbox(
      code,
      () => undefined,
      () => {},
      (_, objection) => objection,
    );
    await outbox.send();
    outbox.close();
  }
}
