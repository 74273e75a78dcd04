/** The circles that this browser belongs to, and making one. */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { ask, openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { button, myNameBox, oneLineForm, textBox } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { cache } from "../phone/cache.js";
import { own } from "../phone/own.js";
import { heldIn, isGameCode } from "../phone/rooms.js";
import { tokens } from "../phone/tokens.js";

/** Return the named circles of this phone's members, and those that it waits to be let into. */
function listedCircles() {
  const all = cache.rooms().flatMap((id) => (isGameCode(id) ? [] : { id, ...cache.get(id) }));
  return all.filter(({ id, circle, name, gone }) => {
    // Until the backend has answered, what an earlier release knew is believed.
    if (circle === undefined) return name && !gone && tokens.of(id).length;
    return circle?.name || (name && heldIn(circle, "waiting").length);
  });
}

export function circleList() {
  const items = listedCircles().map(({ id, link = id, name = "", names = [] }) => {
    const about = listOf(names);
    const words = h("span", null, h("b", null, h("bdi", null, name)), h("small", null, about));
    const label = [icon("circle"), words, icon("next")];
    const open = button("plain", label, () => navigate(`/c/${link}`), { class: { door: true } });
    return h("li", { key: id }, open);
  });
  return items.length > 0 && h("ul.game-list", null, items);
}

/**
 * Ask whether a new game is for one of this phone's circles, since one that is made outside the
 * circle would not count in its tally. Then open that circle, or else make the game.
 * @param {() => unknown} makeApart
 * @param {string} [view] What follows the circle's path.
 */
export async function inCircleOrApart(makeApart, view = "") {
  const choices = listedCircles().map(({ id, link = id, name = "" }) => ({
    label: h("bdi", null, name),
    value: link,
  }));
  const apart = { label: say("page.friends.apart"), value: "", style: "plain" };
  const about = h("p", null, say("page.friends.which.about"));
  const link = choices.length
    ? await ask(say("page.friends.which"), [...choices, apart], about)
    : "";
  if (link) navigate(`/c/${link}${view}`);
  else if (link !== null) await makeApart();
}

export function circlesPanel() {
  const list = circleList();
  return list && h("section.panel", { key: "circles" }, h("h2", null, say("page.circles")), list);
}

export function offerCircle() {
  const typed = { name: "" };
  const make = async () => {
    const name = typed.name.trim() || say("serve.circle_name");
    const { code, token } = await call("make_circle", { name, member: own.get("name") ?? "" });
    tokens.add(code.slice(0, CIRCLE_ID_LENGTH), token);
    navigate(`/c/${code}`);
  };
  const about = backend.reachesOtherDevices ? "page.circle.about" : "page.circle.about_here";
  openSheet(() => ({
    title: say("page.circle.new"),
    body: [
      h("p", null, say(about)),
      textBox(say("page.circle.name"), typed.name, (name) => Object.assign(typed, { name }), {
        dir: "auto",
      }),
      oneLineForm(myNameBox(), say("page.circle.make"), make),
    ],
  }));
}
