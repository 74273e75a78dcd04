/** @import {Pad, RoundResults} from "../types.js" */
/** @import {UnsentRound} from "../phone/unsent.js" */
import { call, isPassing, Refusal, retryPause } from "../core/api.js";
import { backend } from "../core/backend.js";
import { redraw } from "../core/redraw.js";
import { unsent } from "../phone/unsent.js";

/** Rounds are written here first, so one entered with no link survives a reload and goes later. */
export class Outbox {
  #isSending = false;
  #retry = 0;

  /**
   * @param {string} code
   * @param {() => string | undefined} keeperToken
   * @param {(pad: Pad) => void} onpad
   * @param {(seat: number | undefined, objection: string) => string} about Names the player.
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

  /** On this device's own backend there is no link to wait for, so a round shows only once stored. */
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

  /** Rounds that were still here when the pad went to another keeper. They are never sent unasked. */
  get stranded() {
    return unsent.get("stranded", this.code) ?? [];
  }

  /** @param {number} place Among the stranded. */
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

  /** Send in order, and stop at a round that needs the keeper. Sending one twice is harmless. */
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
 * Set a pad's unsent rounds apart, because another keeper may have written those rounds since.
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
