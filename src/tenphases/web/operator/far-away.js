/** The sheet in which the operator starts and stops the tunnel for guests from far away. */
/** @import {Computer} from "../types.js" */
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { shareBox } from "../parts/sharing.js";
import { watchTunnel } from "../server/tunnel.js";
import { computer, operate, refreshComputer } from "./computer.js";

export function showFarAway() {
  openSheet(() => {
    const state = computer();
    const body = state && (state.sharing ? running(state) : choices(state.services));
    return body && { title: say("page.operator.far"), body };
  });
}

/** @param {string[]} services */
function choices(services) {
  const start = (/** @type {string} */ service) => async () => {
    await operate("start_tunnel", { service });
    watchTunnel({ isNew: true });
    await refreshComputer();
  };
  const buttons = services.map((service, place) =>
    button(
      place ? "plain" : "primary",
      say("page.operator.far.start", { service }),
      start(service),
    ),
  );
  return [
    h("p", null, say("page.operator.far.about")),
    services.length
      ? h("div.menu", { key: "start" }, buttons)
      : h("p.callout", null, say("page.operator.far.none")),
  ];
}

/** @param {Computer} state */
function running({ sharing, link, tunnel_output }) {
  const stop = () => operate("stop_tunnel", {}).then(refreshComputer);
  const room = /^\/[tpc]\/\w+/.exec(location.pathname)?.[0] ?? "/";
  const output = [
    h("summary", null, say("page.operator.far.output")),
    h("p.aside.places", { lang: "en" }, tunnel_output.join("\n")),
  ];
  return [
    link && shareBox(say("page.link"), { url: link + room }),
    h(
      "p",
      { role: "status" },
      say(sharing === "failed" ? "page.operator.far.failed" : `page.sharing.${sharing}`),
    ),
    sharing === "failed" && tunnel_output.length > 0 && h("details", null, output),
    h("div.menu", { key: "stop" }, button("plain", say("page.operator.far.stop"), stop)),
  ];
}
