/** @import {Pad} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */

import { CircleClient } from "../circle/client.js";
import { circleButton } from "../circle/from-game.js";
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { host } from "../core/host.js";
import { circles, pads } from "../core/memory.js";
import { navigate } from "../core/navigation.js";
import { attempt } from "../core/redraw.js";
import { backOneSheet, closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { language, say } from "../core/words.js";
import {
  button,
  downloadButton,
  field,
  languageSwitch,
  nameTag,
  select,
  textBox,
  toggle,
} from "../parts/controls.js";
import { confirmDeletion } from "../parts/deletion.js";
import { emblem } from "../parts/emblem.js";
import { iconButton } from "../parts/icons.js";
import { Invitation, showInvitation } from "../parts/invitation.js";
import { TICKET_MARK } from "../parts/links.js";
import { askName, rename } from "../parts/name-sheet.js";
import { phaseName } from "../parts/phase.js";
import { typedPoints } from "./entry.js";

/**
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function showPadMenu(page, { code, keeper, circle }) {
  const path = `/p/${code}`;
  const invite = () =>
    showInvitation(
      say("page.pad.follow"),
      say("page.pad.follow.about"),
      new Invitation(path, code),
    );
  const handOver = async () => {
    const { ticket } = await page.call("issue_pad_ticket", {});
    showInvitation(
      say("page.pad.hand_over"),
      say("page.pad.hand_over.about"),
      new Invitation(path + TICKET_MARK + ticket),
    );
  };
  const remove = async () => {
    if (!(await confirmDeletion({ circle }))) return;
    await page.call("delete_pad", {});
    pads.update(code, { gone: true });
    navigate("/");
  };
  const client = !keeper && circle && circles.has(circle) ? new CircleClient(circle) : null;
  attempt(() => client?.load());
  const takeOver = async () => {
    const about = h("p", null, say("page.pad.take_over.about"));
    if (!(await confirmed(say("page.ticket.pad"), say("page.pad.take_over"), about))) return;
    await call("keep_circle_pad", { code }, client?.tokenOf(null));
    closeSheet();
    await page.look();
  };
  openSheet(() => ({
    title: host.reachesOtherDevices ? say("page.pad.title", { code }) : say("page.door.pad"),
    body: h(
      "div.menu",
      null,
      host.reachesOtherDevices && button("plain", say("page.pad.follow"), invite),
      keeper && button("plain", say("page.pad.players"), () => showPlayers(page)),
      keeper &&
        host.reachesOtherDevices &&
        button("plain", say("page.pad.hand_over"), handOver, {
          disabled: page.outbox.unsent.length > 0,
        }),
      downloadButton(say("page.pad.export"), "export_pad", { code, lang: language }),
      circleButton("pad", { code, circle }, null),
      languageSwitch(),
      client?.isFounder && button("danger", say("page.pad.take_over"), takeOver, { key: "take" }),
      keeper && button("danger", say("page.delete_game"), remove),
    ),
  }));
}

/** @param {PadPage} page */
function showPlayers(page) {
  openSheet(() => {
    const { pad } = page;
    if (!pad) return null;
    const rows = pad.players.map(({ name, left }, seat) => {
      const change = (/** @type {object} */ body) => page.call("change_player", { seat, ...body });
      const edit = () => rename(name, (name) => change({ name }));
      return h(
        "div.pad-member",
        null,
        iconButton("edit", say("page.rename", { name }), edit),
        toggle(name, !left, (playing) => change({ playing })),
      );
    });
    return {
      title: say("page.pad.players"),
      body: [h("p.aside", null, say("page.pad.players.about")), rows],
      actions: button("plain", say("page.pad.late"), () => addLate(page, pad)),
    };
  });
}

/**
 * Unless the family says otherwise, a late arrival starts on phase 1, and with the most points
 * that anyone has: starting from none would be a gift.
 * @param {PadPage} page
 * @param {Pad} pad
 */
async function addLate(page, { rules, scored, standings, players, circle }) {
  const client = circle && circles.has(circle) ? new CircleClient(circle) : null;
  await client?.load();
  const members = (client?.circle?.members ?? []).filter(({ id }) =>
    players.every(({ member }) => member !== id),
  );
  const start = {
    phase: "1",
    points: `${scored ? Math.max(...standings.map(({ points }) => points)) : 0}`,
  };
  /** @type {[string, string][]} */
  const phases = rules.phases.map((phase, place) => [
    `${place + 1}`,
    rules.phase_order === "any"
      ? say("page.pad.late.done", { done: place })
      : `${place + 1}: ${phaseName(phase)}`,
  ]);
  const [phaseLabel, pointsLabel] = [say("page.pad.late.phase"), say("page.pad.late.points")];
  const save = async (/** @type {string} */ name, /** @type {number | null} */ member = null) => {
    const points = typedPoints(start.points, name);
    await page.call("add_player", { name, member, phase: Number(start.phase), points });
  };
  const memberButtons = members.map(({ id, name, look }) =>
    button("plain", [emblem(look), nameTag(name)], () => save(name, id).then(backOneSheet)),
  );
  const more = () => [
    !rules.always_advance &&
      field(
        phaseLabel,
        select(phaseLabel, phases, start.phase, (phase) => Object.assign(start, { phase })),
      ),
    scored &&
      field(
        pointsLabel,
        textBox(pointsLabel, start.points, (points) => Object.assign(start, { points }), {
          inputmode: "numeric",
        }),
      ),
    members.length > 0 && h("div.menu", null, memberButtons),
  ];
  askName({ title: say("page.pad.late"), action: say("page.add"), more }, save);
}
