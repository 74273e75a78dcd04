/** The deleted games and circles that this phone can still bring back. */
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { listOf, say } from "../core/words.js";
import { actionList, button } from "../parts/controls.js";
import { restoreGame, restoreRow, summaryLine } from "../parts/deletion.js";
import { actInCircle } from "../people/act.js";
import { knownGames, ownCircles, tokenOfAny } from "../phone/rooms.js";
import { soloTitle } from "../solo/starting.js";

/** Return the button that shows them, if there are any. */
export function deletedButton() {
  const title = say("page.deleted");
  const show = () =>
    openSheet(() => {
      const rows = deletedRows();
      const body = [h("p.aside", null, say("page.deleted.about")), actionList(rows)];
      return rows.length ? { title, body } : null;
    });
  return deletedRows().length > 0 && button("plain", title, show, { key: "deleted" });
}

function deletedRows() {
  const circles = ownCircles().flatMap((circle) => {
    const { id, founder, deleted_name: name } = circle;
    const restore = () => actInCircle(id, tokenOfAny(circle, [founder]), "restore_circle", {});
    return name === null ? [] : restoreRow(id, name, say("page.deleted.circle"), restore);
  });
  const games = knownGames().flatMap(({ kind, code, names, summary, restorer }) => {
    // The pocket edition deletes by itself a lobby that nobody came to.
    const isWanted = backend.reachesOtherDevices || names.length > 1;
    if (!kind || !summary?.deleted || !restorer || !isWanted) return [];
    const title = summary.solo ? soloTitle(summary.solo) : listOf(names);
    return restoreRow(code, title, summaryLine(summary), () => restoreGame(kind, code));
  });
  return [...circles, ...games];
}
