/** @import {Claimable} from "../parts/claims.js" */
/** @import {Answers, Circle, Requests} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { backend } from "../core/backend.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { claimSheet, followClaim } from "../parts/claims.js";
import { handoverSheet } from "../parts/handovers.js";
import { cache } from "../phone/cache.js";
import { addToken, refuseToken, tokensFor } from "../phone/rooms.js";
import { tokens as allTokens } from "../phone/tokens.js";

/** A circle as this device follows it. Several members may share the device, each with a token. */
export class CircleClient {
  /** @type {Circle | null} */
  circle = null;
  isMissing = false;
  isDamaged = false;
  isLinked = true;
  /** Each token's member. @type {Map<string, number>} */
  #members = new Map();
  #code;
  #retriedFor = "";

  /** @param {string} code The one in its link, or for a member, just its id. */
  constructor(code) {
    this.id = code.slice(0, CIRCLE_ID_LENGTH).toUpperCase();
    this.#code = code.length > CIRCLE_ID_LENGTH ? code : (cache.get(this.id).link ?? code);
  }

  /** The ids of the members on this device. */
  get own() {
    const held = tokensFor(this.id).flatMap((token) => this.#members.get(token) ?? []);
    return held.filter((id) => this.circle?.members.some((member) => member.id === id));
  }

  get isFounder() {
    return this.own.includes(this.circle?.founder ?? -1);
  }

  /** The unfinished games in which this device has a seat, and the pads of its members. */
  get ownGames() {
    const { own } = this;
    return (this.circle?.in_play ?? []).filter(({ kind, devices, players }) => {
      const onPad = kind === "pad" ? players.map(({ member }) => member) : [];
      return own.some((id) => devices.includes(id) || onPad.includes(id));
    });
  }

  /** @param {number | null} member If they are not on this device: the founder's, or anyone's. */
  tokenOf(member) {
    const tokens = tokensFor(this.id);
    const held = (/** @type {unknown} */ id) =>
      tokens.find((each) => this.#members.get(each) === id);
    return held(member) ?? held(this.circle?.founder) ?? tokens[0] ?? null;
  }

  /**
   * Call one of the circle's operations, and then load the circle again.
   * @template {keyof Requests} Name
   * @param {number | null} member
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   * @param {(answer: Answers[Name]) => unknown} [keep] Runs before that load.
   */
  async call(member, name, request, keep) {
    const whole = /** @type {Requests[Name]} */ ({ ...request, code: this.#code });
    const answer = await call(name, whole, this.tokenOf(member));
    keep?.(answer);
    await this.load();
    return answer;
  }

  /** @param {number} start */
  gamesFrom(start) {
    return call("show_circle", { code: this.#code, start }, this.tokenOf(null));
  }

  /** On a server each member asks, since that is how they count as present. */
  async load() {
    const tokens = tokensFor(this.id);
    const asking = tokens.filter(
      (token, place) => backend.reachesOtherDevices || !place || !this.#members.has(token),
    );
    try {
      const seen = await Promise.all(asking.map((token) => this.#show(token)));
      const isMember = seen.includes(true) || (await this.#retryRefused());
      this.isMissing = !isMember && !(await this.#show(null));
      this.isLinked = true;
      this.isDamaged = false;
    } catch (error) {
      this.isLinked = false;
      this.isDamaged = error instanceof Refusal && error.code === "damaged";
      if (isPassing(error)) return;
      throw error;
    }
    if (allTokens.of(this.id).length) cache.update(this.id, { gone: this.isMissing });
    const room = !this.isMissing && this.claimable;
    if (room && (await followClaim(room))) await this.load();
    backend.push?.renew();
  }

  /** A request to be let back in, or news that someone was. */
  pressingSheet() {
    const room = this.claimable;
    return room && (claimSheet(room) ?? handoverSheet(room));
  }

  /** @returns {Claimable | null} */
  get claimable() {
    const { circle } = this;
    const code = this.#code;
    return (
      circle && {
        kind: "member",
        key: this.id,
        people: circle.members,
        own: this.own,
        claims: circle.claims.map((each) => ({ ...each, holder: each.member })),
        handovers: circle.handovers.map((each) => ({ ...each, holder: each.member })),
        show: (token) => call("show_circle", { code, start: 0 }, token),
        claim: (member) => this.#claim(member),
        answer: ({ id, holder }, approve) =>
          this.call(holder, "answer_member_claim", { claim_id: id, approve }),
        cancel: ({ id, token }) => call("cancel_member_claim", { code, claim_id: id }, token),
        reclaim: async (token) => {
          await call("reclaim_member", { code }, token);
          addToken(this.id, token);
          await this.load();
        },
      }
    );
  }

  /**
   * Try the refused tokens again if anything has changed, and return whether one now works. One
   * may be a former token that can take its member back, or a claim's that the cache has lost.
   */
  async #retryRefused() {
    const state = `${this.circle?.version} ${JSON.stringify(cache.get(this.id))}`;
    if (tokensFor(this.id).length || state === this.#retriedFor) return false;
    this.#retriedFor = state;
    const { claim } = cache.get(this.id);
    for (const token of allTokens.of(this.id).filter((each) => each !== claim?.token)) {
      if (await this.#show(token)) addToken(this.id, token);
    }
    return tokensFor(this.id).length > 0;
  }

  /** @param {number} member */
  async #claim(member) {
    const claim = await call("claim_member", { code: this.#code, member });
    cache.update(this.id, { name: this.circle?.name, link: this.#code });
    return claim;
  }

  /**
   * @param {string | null} token
   * @returns {Promise<boolean>} Whether it is let in.
   */
  async #show(token) {
    try {
      this.#accept(token, await call("show_circle", { code: this.#code, start: 0 }, token));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || !["bad_token", "no_such_room"].includes(error.code))
        throw error;
      this.#code = error.details?.link ?? this.#code;
      if (token && error.code === "bad_token") this.#lose(token, error.details?.reclaimable);
      return false;
    }
  }

  /**
   * @param {string | null} token
   * @param {Circle} circle
   */
  #accept(token, circle) {
    this.circle = circle;
    this.#code = circle.code;
    if (token === null || circle.member === null) return;
    this.#members.set(token, circle.member);
    const names = circle.members.map(({ name }) => name);
    cache.update(this.id, { name: circle.name, link: circle.code, names });
  }

  /**
   * @param {string} token
   * @param {number | undefined} member Whom it can still take back.
   */
  #lose(token, member) {
    const others = Object.entries(cache.get(this.id).lost ?? {}).filter(([, old]) => old !== token);
    const lost = Object.fromEntries(member === undefined ? others : [...others, [member, token]]);
    cache.update(this.id, { lost });
    refuseToken(this.id, token);
  }
}
