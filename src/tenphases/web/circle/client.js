/** @import {Answers, Circle, Requests} from "../types.js" */
import { call, isPassing, Refusal } from "../core/api.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { refreshCircle } from "../people/refresh.js";
import { cache } from "../phone/cache.js";
import { heldIn, memberIds, ownCircle, tokenOfAny } from "../phone/rooms.js";

/**
 * Loads one circle and calls its operations. Several members may share a device, each with a token.
 */
export class CircleClient {
  /** @type {Circle | null} */
  circle = null;
  isDamaged = false;
  isLinked = true;
  /**
   * `held` as JSON from when the circle was found missing, or null if it is not missing.
   * @type {string | null}
   */
  #missingFor = null;
  #code;

  /**
   * @param {string} code The code in the circle's link. For a member, the circle's id is enough.
   */
  constructor(code) {
    this.id = code.slice(0, CIRCLE_ID_LENGTH).toUpperCase();
    this.#code = code.length > CIRCLE_ID_LENGTH ? code : (cache.get(this.id).link ?? code);
  }

  /** This device's cached record of the circle, with its tokens there in every state. */
  get held() {
    return ownCircle(this.id);
  }

  /** The ids of the members on this device. */
  get own() {
    const people = heldIn(this.held).map(({ person }) => person.id);
    return people.filter((id) => memberIds(this.circle).includes(id));
  }

  get isFounder() {
    return this.own.includes(this.circle?.founder ?? -1);
  }

  get isMissing() {
    return this.#missingFor !== null;
  }

  /** @returns {import("../people/claims.js").Entrance} */
  get entrance() {
    const { id, own, circle } = this;
    return {
      kind: "member",
      room: id,
      people: (circle?.members ?? []).filter((member) => !own.includes(member.id)),
      isInside: own.length > 0,
      claim: (member) => {
        // The front page lists the circle while the claim waits, and only members are told these.
        cache.update(id, { name: circle?.name, link: this.#code });
        return call("claim_member", { code: this.#code, member });
      },
    };
  }

  /**
   * Return this device's token for `person`, or else the founder's, or else any member's.
   * @param {number | null} person
   */
  tokenOf(person) {
    const { held } = this;
    return tokenOfAny(held, [person, held?.founder ?? null, ...memberIds(held)]);
  }

  /**
   * Call one of the circle's operations as `person`, and then load the circle again.
   * @template {keyof Requests} Name
   * @param {number | null} person
   * @param {Name} name
   * @param {Omit<Requests[Name], "code">} request
   * @param {(answer: Answers[Name]) => unknown} [keep] Called with the answer before the circle is
   *   loaded again.
   */
  async call(person, name, request, keep) {
    const whole = /** @type {Requests[Name]} */ ({ ...request, code: this.#code });
    const answer = await call(name, whole, this.tokenOf(person));
    keep?.(answer);
    await this.load();
    return answer;
  }

  /** @param {number} start */
  gamesFrom(start) {
    return call("show_circle", { code: this.#code, start }, this.tokenOf(null));
  }

  /** @param {number} member */
  resultsOf(member) {
    return call("show_member_results", { code: this.#code, member }, this.tokenOf(null));
  }

  async load() {
    try {
      await refreshCircle(this.id);
      // Each request for a missing circle would count against this address as a guess at a code.
      if (this.#missingFor === JSON.stringify(this.held)) return;
      this.circle = await this.gamesFrom(0);
      this.#code = this.circle.code;
      [this.#missingFor, this.isLinked, this.isDamaged] = [null, true, false];
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      if (code === "no_such_room") this.#missingFor = JSON.stringify(this.held);
      [this.isLinked, this.isDamaged] = [!isPassing(error), code === "damaged"];
      if (!this.isMissing && !isPassing(error)) throw error;
    }
  }
}
