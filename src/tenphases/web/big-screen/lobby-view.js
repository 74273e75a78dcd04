/** A table's lobby on the big screen: how to join, and who has joined. */
/** @import {Invitation} from "../parts/invitation.js" */
/** @import {Table} from "../types.js" */
import { h } from "../core/dom.js";
import { say } from "../core/words.js";
import { MOST_SEATS } from "../engine.js";
import { avatar } from "../parts/avatar.js";
import { nameTag } from "../parts/controls.js";
import { headStartNote } from "../parts/head-start.js";
import { absence } from "../table/people.js";

/**
 * @param {Table} table
 * @param {Invitation} invitation
 */
export function lobbyView({ code, seats, host, rules }, invitation) {
  const rows = seats.map((seat, place) => {
    const notes = [
      place === host && say("page.host"),
      absence(seat),
      headStartNote(seat.head_start),
    ];
    const note = h("small", null, notes.filter(Boolean).join(" · "));
    return h(
      "li",
      { key: seat.id, class: { absent: absence(seat) } },
      avatar(seat),
      nameTag(seat.name),
      note,
    );
  });
  const free = Array.from({ length: MOST_SEATS - seats.length }, () =>
    h("li.free", { "aria-hidden": true }),
  );
  const phases = say("page.phase_count", { count: rules.phases.length });
  const next =
    host === null ? say("page.invited.first") : say("page.host_starts", { name: seats[host].name });
  return h(
    "main.screen-lobby",
    null,
    h(
      "section.screen-invitation",
      null,
      h("h1", null, say("page.screen.scan")),
      invitation.picture(),
      h(
        "p",
        null,
        say("page.screen.or_type", { address: invitation.url.replace(/^\w+:\/\//, "") }),
      ),
      h("b.screen-code", null, code),
      invitation.warning(),
    ),
    h(
      "section.panel",
      null,
      h("h2", null, say("page.players", { count: seats.length, most: MOST_SEATS })),
      h("ol", null, rows, free),
      h("p.aside", null, `${say(`preset.${rules.preset}`)} · ${phases}`),
      h("p", null, h("b", null, next)),
    ),
  );
}
