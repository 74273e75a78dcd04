/** The sheets in which the operator gives someone their place back: the game, the name, the link. */
/** @import {RoomOfPeople} from "../types.js" */
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { ask, closeSheet, openSheet } from "../core/sheet.js";
import { language, listOf, say } from "../core/words.js";
import { actionList, button, field, oneLineForm, textBox } from "../parts/controls.js";
import { Invitation } from "../parts/invitation.js";
import { operate } from "./computer.js";

export async function showRecovery() {
  const { rooms } = await operate("find_rooms", {});
  const search = { typed: "" };
  const type = (/** @type {string} */ typed) => Object.assign(search, { typed });
  const find = async () => {
    const [room] = (await operate("find_rooms", search)).rooms;
    await choosePerson(room);
  };
  openSheet(() => ({
    title: say("page.operator.recover"),
    body: [
      h("p", null, say(rooms.length ? "page.operator.recover.about" : "page.operator.no_games")),
      actionList(rooms.map(roomRow)),
      rooms.length > 0 &&
        field(
          say("page.operator.recover.older"),
          oneLineForm(
            textBox(say("page.code_or_link"), search.typed, type, { required: true }),
            say("page.operator.recover.find"),
            find,
            "plain",
          ),
        ),
    ],
  }));
}

/** @param {RoomOfPeople} room */
function roomRow(room) {
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const facts = [
    room.name ?? say(`page.operator.kind.${room.kind}`),
    new Date(1000 * room.changed_at).toLocaleString(language, format),
    room.is_deleted && say("page.operator.deleted"),
  ];
  return {
    key: room.code,
    title: listOf(room.players),
    about: facts.filter(Boolean).join(" · "),
    label: say("page.operator.recover.choose"),
    act: () => choosePerson(room),
  };
}

/** @param {RoomOfPeople} room */
async function choosePerson({ code, people, is_deleted }) {
  const choices = people.map((name) => ({ label: name, value: name, style: "plain" }));
  const warning = is_deleted && h("p", null, say("page.operator.recover.restores"));
  const name = await ask(say("page.operator.recover.who"), choices, warning);
  if (name === null) return;
  const { path } = await operate("recover_place", { code, name });
  const invitation = new Invitation(path);
  const useHere = () => {
    closeSheet();
    navigate(path);
  };
  openSheet(() => ({
    title: say("page.operator.recover.link", { name }),
    body: [
      h("p", null, say("page.operator.recover.link.about")),
      invitation.view(),
      button("quiet", say("page.operator.recover.here"), useHere),
    ],
  }));
}
