/** The rounds that were removed from a pad, and putting one back. */
/** @import {Pad, RemovedRound} from "../types.js" */
/** @import {PadPage} from "./pad-page.js" */
import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { closeSheet, confirmed, openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { actionList, button } from "../parts/controls.js";
import { restoreRow } from "../parts/deletion.js";
import { tokenOfAny } from "../phone/rooms.js";
import { greyedOutIf, offlineNote } from "./greyed-out.js";
import { outcomeOf, roundInWords } from "./history.js";

/**
 * Return a button that lists the removed rounds, if there are any. Only the scorekeeper, the pad's
 * owner and the circle's founder get it.
 * @param {PadPage} page
 * @param {Pad} pad
 */
export function removedRoundsButton(page, pad) {
  const token = tokenOfAny(page.access.circle, [pad.kept_by.id, pad.owner, pad.founder]);
  const title = say("page.pad.removed");
  const show = () =>
    openSheet(() => {
      const { pad } = page;
      if (!pad || !missingRounds(pad).length) return null;
      const rows = missingRounds(pad).map((round) => {
        const name = say("page.round_n", { number: round.number });
        return restoreRow(round.id, name, roundInWords(pad, round), () =>
          restore(pad, round, token),
        );
      });
      const { isOffline } = page;
      return {
        title,
        body: [isOffline && offlineNote(), greyedOutIf(isOffline, actionList(rows))],
      };
    });
  return token && missingRounds(pad).length > 0 && button("plain", title, show, { key: "removed" });
}

/**
 * Return the removed rounds, except those that have since been restored or entered again unchanged.
 * @param {Pad} pad
 */
function missingRounds({ removed_rounds, rounds }) {
  return removed_rounds.filter((removed) => {
    const present = rounds[removed.number - 1];
    return !present || `${outcomeOf(present)}` !== `${outcomeOf(removed)}`;
  });
}

/**
 * @param {Pad} pad
 * @param {RemovedRound} round
 * @param {string | undefined} token
 */
async function restore({ code, rounds }, { id, number }, token) {
  const about = h("p", null, say("page.pad.removed.replaces", { number }));
  const title = say("page.pad.removed.ask", { number });
  if (number <= rounds.length && !(await confirmed(title, say("page.restore"), about))) return;
  await call("restore_round", { code, removal: id }, token);
  closeSheet();
}
