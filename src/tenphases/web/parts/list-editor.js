/** The rules editor's phases: a ready list, or one's own. Looking at one never changes another. */
/** @import {About} from "../types.js" */
/** @import {OwnList} from "./own-lists.js" */
import { about, call, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button, field, select, textBox } from "./controls.js";
import { guideTo } from "./guide.js";
import { forgetList, keepList, LONGEST_NAME, MOST_LISTS, ownLists } from "./own-lists.js";
import { askForList } from "./paste-sheet.js";
import { phaseList, phaseName } from "./phase.js";
import { phasePickers } from "./phase-pickers.js";

export class ListEditor {
  /** @type {OwnList[]} As edited. */
  #own = ownLists();
  /** @type {Map<string, string>} By id, each of them as it was before. */
  #before = new Map();
  /** A ready list's name, or an own list's id. */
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

  /** Keep every list that was edited, or show the first that cannot be played. */
  async remember() {
    for (const list of this.#edited) {
      await call("check_rules", { rules: inWords(list) }).catch((error) => {
        this.#chosen = list.id;
        throw error;
      });
    }
    for (const list of this.#edited) keepList({ ...list, name: nameOf(list) });
  }

  view() {
    const label = say("page.rules.phases");
    /** @type {[string, string][]} */
    const options = this.#own.map((list) => [list.id, nameOf(list)]);
    for (const name of Object.keys(this.#known.phase_lists)) {
      const minutes = this.#length(name).minutes;
      options.push([name, `${say(`phase_list.${name}`)} · ${duration(minutes)}`]);
    }
    const list = this.#list;
    return [
      field(
        label,
        select(label, options, this.#chosen, (key) => this.#choose(key)),
      ),
      h(
        "div.button-row",
        { key: "new" },
        button("plain", say("page.list.copy"), () => this.#addIfRoom(async () => this.phases)),
        button("plain", say("page.list.paste"), () => this.#addIfRoom(askForList)),
      ),
      list ? this.#editing(list) : this.#readyList(),
    ];
  }

  get #list() {
    return this.#own.find(({ id }) => id === this.#chosen);
  }

  get #edited() {
    return this.#own.filter((list) => JSON.stringify(list) !== this.#before.get(list.id));
  }

  /** @param {string} name */
  #length(name) {
    const lengths = this.#known.list_lengths[name];
    return lengths.find(({ players }) => players >= this.#players) ?? lengths[0];
  }

  #readyList() {
    const { players, rounds, minutes } = this.#length(this.#chosen);
    const length = say("page.list.length", { players, count: rounds, time: duration(minutes) });
    return [h("p.aside", { key: "length" }, length), phaseList(this.phases)];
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
 * An objection quotes what it was sent, and a player has never seen the notation.
 * @param {OwnList} list
 */
function inWords({ phases }) {
  return { phases: phases.map(phaseName) };
}

/** @param {number} all In minutes. */
function duration(all) {
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  const parts = [
    hours && say("page.hours", { hours }),
    minutes && say("page.minutes", { minutes }),
  ];
  return parts.filter(Boolean).join(" ");
}
