/** The buttons of the person who runs the server: on the front page, and under an invitation. */
/** @import {Disk} from "../types.js" */
import { h } from "../core/dom.js";
import { saveFile } from "../core/download.js";
import { Screen, showScreen } from "../core/screen.js";
import { confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { computer, operate, refreshComputer, watchComputer } from "./computer.js";
import { showFarAway } from "./far-away.js";
import { showRecovery } from "./recovery.js";

watchComputer();

export const operator = {
  notes() {
    const { disk, is_public } = computer() ?? {};
    const label = [icon("screen"), say(is_public ? "page.operator.server" : "page.operator")];
    return (
      disk !== undefined &&
      h("div.operator", null, disk && warnings(disk), button("plain", label, showComputer))
    );
  },

  inviting() {
    const { can_let_phones_in, is_public = true } = computer() ?? {};
    const far = () => button("quiet", say("page.operator.far"), showFarAway);
    return !is_public && h("div.operator", null, can_let_phones_in && letInButton(), far());
  },
};

function showComputer() {
  openSheet(() => {
    const state = computer();
    if (!state) return null;
    const { disk, home, is_public, can_let_phones_in } = state;
    const reach = home.length ? say("page.operator.home", { address: home[0] }) : null;
    const local = say(can_let_phones_in ? "page.operator.alone" : "page.operator.no_network");
    return {
      title: say(is_public ? "page.operator.server" : "page.operator"),
      body: [
        disk && warnings(disk),
        !is_public && h("p", null, reach ?? local),
        h(
          "div.menu",
          null,
          can_let_phones_in && letInButton(),
          !is_public && button("plain", say("page.operator.far"), showFarAway, { key: "far" }),
          button("plain", say("page.operator.recover"), showRecovery, { key: "recover" }),
          disk && button("plain", say("page.operator.backup"), saveBackup, { key: "backup" }),
          !is_public && button("danger", say("page.operator.stop"), stop, { key: "stop" }),
        ),
        disk && h("p.aside.places", null, say("page.operator.kept", { place: disk.database })),
        disk &&
          disk.backups > 0 &&
          h("p.aside.places", null, say("page.operator.backups", { place: disk.backup_folder })),
      ],
    };
  });
}

/** @param {Disk} disk */
function warnings({ is_nearly_full, free_megabytes, backup_failure }) {
  const text = is_nearly_full
    ? say("page.operator.disk_full", { megabytes: free_megabytes })
    : backup_failure && say("page.operator.no_backup", { reason: backup_failure });
  return text && h("p.callout", { role: "alert" }, text);
}

function letInButton() {
  const letIn = () => operate("let_phones_in", {}).then(refreshComputer);
  return button("primary", say("page.operator.let_in"), letIn, { key: "let-in" });
}

async function saveBackup() {
  await saveFile(/** @type {any} */ (await operate("save_backup", {})));
}

async function stop() {
  const about = h("p", null, say("page.operator.stop.about"));
  if (!(await confirmed(say("page.operator.stop.sure"), say("page.operator.stop"), about))) return;
  await operate("stop_server", {});
  showScreen(new StoppedPage());
}

class StoppedPage extends Screen {
  view() {
    const words = [
      h("h1", null, say("page.operator.stopped")),
      h("p", null, say("page.operator.stopped.about")),
    ];
    return h("main.page.message", null, h("section.panel", null, words));
  }
}

customElements.define("stopped-page", StoppedPage);
