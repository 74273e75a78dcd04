import { backend, useBackend } from "./core/backend.js";
import { lazily } from "./core/lazy.js";
import { routeWith } from "./core/navigation.js";
import { redraw } from "./core/redraw.js";
import { showScreen } from "./core/screen.js";
import { firstLanguage, loadLanguage } from "./core/words.js";
import { FrontPage } from "./front/front-page.js";
import { phoneTicketIn, ticketIn } from "./parts/links.js";
import { own } from "./phone/own.js";
import { TablePage } from "./table/table-page.js";

async function route() {
  const [path, query] = backend.currentPath().split("?");
  const [, section, code = "", view] = path.split("/");
  const ticket = ticketIn(location.hash);
  const phone = backend.reachesOtherDevices && phoneTicketIn(location.hash);
  if (phone) showScreen(new (await lazily(import("./server/moving-in.js"))).MovingInPage(phone));
  else if (view === "screen") {
    const { BigScreen } = await lazily(import("./big-screen/big-screen.js"));
    showScreen(new BigScreen(section, code));
  } else if (ticket && (section === "t" || section === "p" || section === "c")) {
    const { TicketPage } = await lazily(import("./front/ticket-page.js"));
    showScreen(new TicketPage(section, code, ticket));
  } else if (section === "t") showScreen(new TablePage(code));
  else if (section === "p")
    showScreen(new (await lazily(import("./pad/pad-page.js"))).PadPage(code));
  else if (section === "c")
    showScreen(new (await lazily(import("./circle/circle-page.js"))).CirclePage(code));
  else if (section === "look-back") {
    const { LookBack } = await lazily(import("./lookback/look-back.js"));
    const asked = new URLSearchParams(query);
    showScreen(new LookBack(asked.get("table"), asked.get("tab")));
  } else showScreen(new FrontPage());
}

/** @param {import("./core/backend.js").Backend} chosen */
export async function start(chosen) {
  useBackend(chosen);
  await loadLanguage(own.get("language") ?? firstLanguage(navigator.languages));
  addEventListener("storage", redraw);
  await routeWith(route);
}
