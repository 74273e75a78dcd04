/**
 * The part of the rules editor that picks the phases: a built-in list, by duration, or a custom
 * one.
 */
/** @import {About} from "../types.js" */
/** @import {OwnList} from "./own-lists.js" */
import { about, call, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, textBox } from "./controls.js";
import { guideTo } from "./guide.js";
import { forgetList, keepList, LONGEST_NAME, MOST_LISTS, ownLists } from "./own-lists.js";
import { askForList } from "./paste-sheet.js";
import { phaseList, phaseName } from "./phase.js";
import { phasePickers } from "./phase-pickers.js";

export class ListEditor {
  /** The user's custom lists, with their unsaved edits. @type {OwnList[]} */
  #own = ownLists();
  /** Each custom list as JSON from before any edit, by its id. @type {Map<string, string>} */
  #before = new Map();
  /** The chosen list: a built-in list's name, or a custom list's id. */
  #chosen = "";
  #known;
  #players;

  /**
   * @param {string[]} phases
   * @param {About} known
   * @param {number} players
   */
  constructor(phases, known, players) {
    this.#known = known;
    this.#players = players;
    const lists = [
      ...Object.entries(known.phase_lists),
      ...this.#own.map((list) => [list.id, list.phases]),
    ];
    const same = lists.find(([, each]) => `${each}` === `${phases}`);
    if (same) this.#chosen = String(same[0]);
    else this.#add(phases);
    for (const list of this.#own) this.#before.set(list.id, JSON.stringify(list));
  }

  get phases() {
    return this.#list?.phases ?? this.#known.phase_lists[this.#chosen];
  }

  get isEdited() {
    return this.#edited.length > 0;
  }

  /** Save every edited list. If the backend refuses one, save none, select that list and throw. */
  async remember() {
    for (const list of this.#edited) {
      await call("check_rules", { rules: inWords(list) }).catch((error) => {
        this.#chosen = list.id;
        throw error;
      });
    }
    for (const list of this.#edited) keepList({ ...list, name: nameOf(list) });
  }

  /** @param {boolean} isRoundAPhase Whether everyone advances a phase in every round. */
  view(isRoundAPhase) {
    const ready = Object.keys(this.#known.phase_lists)
      .map((name) => ({ name, ...this.#length(name, isRoundAPhase) }))
      .sort((a, b) => a.minutes - b.minutes);
    const tiles = [
      ready.map(({ name, minutes }) =>
        this.#tile(name, duration(minutes), say(`phase_list.${name}`)),
      ),
      this.#own.map((list) =>
        this.#tile(list.id, nameOf(list), say("page.phase_count", { count: list.phases.length })),
      ),
    ];
    const [list, question] = [this.#list, say("page.list.how_long")];
    return [
      h(
        "div.field",
        { key: "lists", role: "group", "aria-label": question },
        h("h3", null, question),
        h("p.aside", null, say("page.list.times", { count: ready[0].players })),
        h("div.list-tiles", null, tiles),
      ),
      !list && this.#readyList(this.#length(this.#chosen, isRoundAPhase).rounds),
      h(
        "div.button-row",
        { key: "new" },
        button("plain", say("page.list.copy"), () => this.#addIfRoom(async () => this.phases)),
        button("plain", say("page.list.paste"), () => this.#addIfRoom(askForList)),
      ),
      list && this.#editing(list),
    ];
  }

  get #list() {
    return this.#own.find(({ id }) => id === this.#chosen);
  }

  get #edited() {
    return this.#own.filter((list) => JSON.stringify(list) !== this.#before.get(list.id));
  }

  /**
   * Return the rounds and minutes that a built-in list takes, as measured for the nearest number of
   * players.
   * @param {string} name
   * @param {boolean} isRoundAPhase Whether everyone advances a phase in every round.
   */
  #length(name, isRoundAPhase) {
    const all = this.#known.list_lengths[name];
    const usual = all.find(({ players }) => players >= this.#players) ?? all[all.length - 1];
    if (!isRoundAPhase) return usual;
    const rounds = this.#known.phase_lists[name].length;
    return {
      ...usual,
      rounds,
      minutes: 5 * Math.round((usual.minutes * rounds) / usual.rounds / 5),
    };
  }

  /**
   * @param {string} key
   * @param {string} title
   * @param {string} about
   */
  #tile(key, title, about) {
    const state = { key, "aria-pressed": key === this.#chosen };
    return h(
      "button.choice",
      { type: "button", ...state, onclick: () => this.#choose(key) },
      h("b", null, h("bdi", null, title)),
      h("small", null, about),
    );
  }

  /** @param {number} rounds */
  #readyList(rounds) {
    const phases = say("page.phase_count", { count: this.phases.length });
    const summary = h("summary", null, say("page.list.length", { phases, count: rounds }));
    return h("details.ready-list", null, summary, phaseList(this.phases));
  }

  /** @param {OwnList} list */
  #editing(list) {
    const label = say("page.list.name");
    const rename = (/** @type {string} */ name) => Object.assign(list, { name });
    const { objection } = guideTo(inWords(list));
    return [
      field(label, textBox(label, list.name, rename, { maxlength: LONGEST_NAME, dir: "auto" })),
      phasePickers(list.phases),
      objection && h("p.callout", { role: "alert" }, objection),
      button("danger", say("page.list.delete"), () => this.#delete(list), { key: "delete" }),
    ];
  }

  /** @param {string} key */
  async #choose(key) {
    if (key === "random") this.#known = await about();
    this.#chosen = key;
  }

  /** @param {() => Promise<string[] | null>} phasesOf */
  async #addIfRoom(phasesOf) {
    if (this.#own.length >= MOST_LISTS)
      throw new Refusal({ message: say("page.list.too_many", { most: MOST_LISTS }) });
    const phases = await phasesOf();
    if (phases) this.#add(phases);
  }

  /** @param {string[]} phases */
  #add(phases) {
    const taken = this.#own.map(({ name }) => name);
    let number = 1;
    while (taken.includes(say("page.list.own_n", { number }))) number++;
    this.#chosen = `own-${Date.now()}-${Math.random().toString(36).slice(2)}`;
    const name = say("page.list.own_n", { number });
    this.#own.push({ id: this.#chosen, name, phases: [...phases] });
  }

  /** @param {OwnList} list */
  async #delete(list) {
    const question = say("page.list.delete.ask", { name: nameOf(list) });
    if (!(await confirmed(question, say("page.delete")))) return;
    forgetList(list.id);
    this.#own = this.#own.filter((other) => other !== list);
    this.#chosen = "standard";
  }
}

/** @param {OwnList} list */
function nameOf({ name }) {
  return name.trim() || say("page.list.own");
}

/**
 * Return a list as rules to check, with its phases in words instead of notation like `set3+run4`. A
 * refusal quotes what was sent, and players have never seen the notation.
 * @param {OwnList} list
 */
function inWords({ phases }) {
  return { phases: phases.map(phaseName) };
}

/**
 * Return a duration as text, in hours and minutes.
 * @param {number} all The duration in minutes.
 */
function duration(all) {
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  const parts = [
    hours && say("page.hours", { hours }),
    minutes && say("page.minutes", { minutes }),
  ];
  return parts.filter(Boolean).join(" ");
}
