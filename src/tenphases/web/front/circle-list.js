/** The circles that this browser belongs to, and making one. */
import { call } from "../core/api.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { CIRCLE_ID_LENGTH } from "../engine.js";
import { button, myNameBox, oneLineForm, textBox } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { own } from "../phone/own.js";
import { addToken, knownCircles } from "../phone/rooms.js";

/** Also those that it has asked to be let back into, or can take a member back in. */
export function rememberedCircles() {
  return knownCircles()
    .filter(({ tokens, claim, lost = {} }) => tokens.length || claim || Object.keys(lost).length)
    .map((circle) => ({ ...circle, id: circle.code }));
}

export function circlesPanel() {
  const items = rememberedCircles().map(({ id, link = id, name = "", names, tokens, claim }) => {
    const about = !tokens.length && claim ? say("page.claim.waiting") : listOf(names);
    const words = h("span", null, h("b", null, h("bdi", null, name)), h("small", null, about));
    const label = [icon("circle"), words, icon("next")];
    const open = button("plain", label, () => navigate(`/c/${link}`), { class: { door: true } });
    return h("li", { key: id }, open);
  });
  const heading = h("h2", null, say("page.circles"));
  const list = h("ul.game-list", null, items);
  return items.length > 0 && h("section.panel", { key: "circles" }, heading, list);
}

export function offerCircle() {
  const typed = { name: "" };
  const make = async () => {
    const name = typed.name.trim() || say("serve.circle_name");
    const { code, token } = await call("make_circle", { name, member: own.get("name") ?? "" });
    addToken(code.slice(0, CIRCLE_ID_LENGTH), token);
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
