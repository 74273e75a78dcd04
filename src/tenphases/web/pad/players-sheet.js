/**
 * The sheet for managing a pad's players: their order, the dealer, and those who come late or
 * leave.
 */
/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { h } from "../core/dom.js";
import { backOneSheet, confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { MOST_PAD_PLAYERS } from "../engine.js";
import { button, field, nameTag, select, textBox, toggle } from "../parts/controls.js";
import { circleAdvice, headStartButton, mostHeadStart } from "../parts/head-start.js";
import { iconButton } from "../parts/icons.js";
import { askName, rename } from "../parts/name-sheet.js";
import { phaseName } from "../parts/phase.js";
import { askIfMember } from "../people/namesake.js";
import { typedPoints } from "./entry.js";
import { greyedOutIf, offlineNote } from "./greyed-out.js";
import { playing } from "./players.js";

/**
 * Return a button for setting head starts. Only the scorekeeper gets it, until a round is entered.
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function headStartOffer(page, { keeper, rounds, rules }) {
  const isShown = keeper && !rounds.length && mostHeadStart(rules) > 0;
  const props = { key: "head starts", class: { "head-start-offer": true } };
  return isShown && button("quiet", say("page.pad.head_starts"), () => showPlayers(page), props);
}

/** @param {PadPage} page */
export function showPlayers(page) {
  openSheet(() => {
    const pad = page.shown;
    if (!pad?.keeper) return null;
    const label = say("page.pad.dealer");
    /** @type {[string, string][]} */
    const dealers = playing(pad).map((seat) => [`${seat}`, pad.players[seat].name]);
    const deal = (/** @type {string} */ seat) => page.call("change_pad", { dealer: Number(seat) });
    const { isOffline } = page;
    const controls = [
      pad.order.map((seat, place) => row(page, pad, seat, place)),
      // The server would give the deal to the first round that it has not got.
      field(label, select(label, dealers, `${pad.dealer}`, pad.isProjected ? null : deal)),
    ];
    const about = [
      say("page.pad.players.about"),
      mostHeadStart(pad.rules) > 0 && ` ${say("page.pad.players.head_start")}`,
    ];
    return {
      title: say("page.pad.players"),
      body: [
        isOffline ? offlineNote() : h("p.aside", null, about),
        greyedOutIf(isOffline, controls),
        isOffline
          ? h("p.aside", { key: "leaver" }, say("page.pad.leaver_offline"))
          : pad.isProjected && h("p.aside", { key: "waits" }, say("page.pad.after_saving")),
      ],
      actions: button("plain", say("page.pad.late"), () => addLate(page, pad), {
        disabled: isOffline || pad.order.length >= MOST_PAD_PLAYERS,
      }),
    };
  });
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 * @param {number} seat
 * @param {number} place
 */
function row(page, pad, seat, place) {
  const { name, left, late, member, head_start } = pad.players[seat];
  const change = (/** @type {object} */ body) => page.call("change_player", { seat, ...body });
  const edit = () => (late ? editLate(page, pad, seat) : rename(name, (name) => change({ name })));
  const moveUp = () => {
    const order = [...pad.order];
    order.splice(place - 1, 2, seat, order[place - 1]);
    return page.call("change_pad", { order });
  };
  return h(
    "div.pad-member",
    { key: seat },
    iconButton("up", say("page.move_up", { name }), moveUp, { disabled: !place }),
    iconButton("edit", say(late ? "page.pad.late.edit" : "page.rename", { name }), edit),
    headStartButton({
      name,
      value: head_start,
      rules: pad.rules,
      players: pad.order.filter((each) => !pad.players[each].left).length,
      advice: circleAdvice(page.access.circle, member),
      warning: pad.rounds.some(({ results }) => results[seat]) && say("page.pad.recount"),
      onchange: (head_start) => change({ head_start }),
    }),
    toggle(nameTag(name), !left, (playing) => change({ playing })),
  );
}

/**
 * Return the fields for the phase and the points with which a latecomer starts.
 * @param {Pad} pad
 * @param {{phase: string, points: string}} start Changed in place.
 */
function startFields({ rules, scored }, start) {
  /** @type {[string, string][]} */
  const phases = rules.phases.map((phase, place) => [
    `${place + 1}`,
    rules.phase_order === "any"
      ? say("page.pad.late.done", { done: place })
      : `${place + 1}: ${phaseName(phase)}`,
  ]);
  const [phaseLabel, pointsLabel] = [say("page.pad.late.phase"), say("page.pad.late.points")];
  const setPhase = (/** @type {string} */ phase) => Object.assign(start, { phase });
  const setPoints = (/** @type {string} */ points) => Object.assign(start, { points });
  return [
    !rules.always_advance && field(phaseLabel, select(phaseLabel, phases, start.phase, setPhase)),
    scored &&
      field(pointsLabel, textBox(pointsLabel, start.points, setPoints, { inputmode: "numeric" })),
  ];
}

/**
 * Open a sheet that adds a latecomer. By default they start level with the last-placed player.
 * @param {PadPage} page
 * @param {Pad} pad
 */
function addLate(page, pad) {
  const { scored, rules, players, last_placed } = pad;
  const members = (page.access.circle?.members ?? []).filter(({ id }) =>
    players.every(({ member }) => member !== id),
  );
  const { phase, points } = last_placed ?? { phase: 1, points: 0 };
  // Where everyone advances, the rounds missed carry a latecomer to everyone's phase.
  const start = { phase: `${rules.always_advance ? 1 : phase}`, points: `${scored ? points : 0}` };
  const save = async (/** @type {string} */ name, /** @type {number | null} */ member) => {
    const points = typedPoints(start.points, name.trim() || say("page.pad.late.points"));
    await page.call("add_player", { name, member, phase: Number(start.phase), points });
  };
  const memberButtons = members.map(({ id, name }) =>
    button("plain", nameTag(name), () => save(name, id).then(backOneSheet)),
  );
  const more = () => [
    startFields(pad, start),
    members.length > 0 && h("div.menu", null, memberButtons),
  ];
  askName({ title: say("page.pad.late"), action: say("page.add"), more }, async (name) => {
    const meant = await askIfMember(members, name, "guest");
    return meant !== null && save(name, meant.member);
  });
}

/**
 * @param {PadPage} page
 * @param {Pad} pad
 * @param {number} seat
 */
function editLate(page, pad, seat) {
  const { name, start: old } = pad.players[seat];
  const start = { phase: `${old.phase}`, points: `${old.points}` };
  const save = (/** @type {string} */ name) => {
    const points = typedPoints(start.points, name);
    return page.call("change_player", { seat, name, phase: Number(start.phase), points });
  };
  const remove = async () => {
    const about = h("p", null, say("page.pad.late.remove.about"));
    const title = say("page.pad.late.remove.ask", { name });
    if (!(await confirmed(title, say("page.remove"), about))) return;
    await page.call("remove_player", { seat });
    backOneSheet();
  };
  const more = () => startFields(pad, start);
  const other = button("danger", say("page.pad.late.remove"), remove);
  askName({ title: name, name, action: say("page.save"), more, other }, save);
}
