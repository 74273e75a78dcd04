/** @import {Seat, Table} from "../types.js" */
/** @import {TableClient} from "./client.js" */

import { bigScreenButton } from "../big-screen/offer.js";
import { backend } from "../core/backend.js";
import { h } from "../core/dom.js";
import { navigate } from "../core/navigation.js";
import { confirmed } from "../core/sheet.js";
import { say } from "../core/words.js";
import { LEVELS, MOST_SEATS } from "../engine.js";
import { avatar } from "../parts/avatar.js";
import {
  button,
  languageSwitch,
  myName,
  myNameBox,
  nameTag,
  oneLineForm,
  pageHead,
} from "../parts/controls.js";
import { circleAdvice, headStartButton, headStartNote } from "../parts/head-start.js";
import { iconButton } from "../parts/icons.js";
import { Invitation } from "../parts/invitation.js";
import { rulesOverview } from "../parts/rules-overview.js";
import { pendingButtons } from "../people/claims.js";
import { heldIn } from "../phone/rooms.js";
import { addButtons, seatMember, seatNewcomer, unseated } from "./adding.js";
import { deleteTableButton } from "./buttons.js";
import { ownSeatButton } from "./own-seat.js";
import { absence, linkBackButton, seatClaimButtons } from "./people.js";
import { hostName } from "./roster.js";
import { settingsFields } from "./settings.js";

/** @param {Table} table */
function isAnyoneAway({ seats }) {
  return backend.reachesOtherDevices && seats.some(({ away }) => away);
}

/**
 * @param {Table} table
 * @param {number} place
 * @param {string} name
 * @param {boolean} isOwn
 */
function confirmRemoval({ owner, seats }, place, name, isOwn) {
  const hasHeir = seats.some(({ bot }, other) => !bot && other !== place);
  const about = place === owner && say(hasHeir ? "page.leave_seat.host" : "page.leave_seat.last");
  const title = say(isOwn ? "page.leave_seat.ask" : "page.remove_seat.ask", { name });
  return confirmed(
    title,
    say(isOwn ? "page.leave_seat.yes" : "page.remove"),
    about && h("p", null, about),
  );
}

export class Lobby {
  /** @type {Invitation | undefined} */
  #invitation;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
  }

  /** @param {Table} table */
  view(table) {
    const { client } = this;
    const isSeated = client.seats.length > 0;
    const takesPart = isSeated || client.may("host");
    const change = (/** @type {object} */ body) => client.callAs("host", "change_table", body);
    if (backend.reachesOtherDevices)
      this.#invitation ??= new Invitation(`/t/${table.code}`, table.code);
    return h(
      "main.page.lobby",
      null,
      pageHead(say("page.lobby"), languageSwitch()),
      h("div.column", null, !isSeated && this.#joining(table), this.#players(table)),
      h(
        "div.column",
        { key: "table" },
        takesPart &&
          this.#invitation &&
          h(
            "section.panel",
            { key: "invite" },
            h("h2", null, say("page.invite")),
            this.#invitation.view(),
            bigScreenButton(`/t/${table.code}`, isSeated),
            // Below the QR code, which a host must be able to show without scrolling.
            isSeated &&
              isAnyoneAway(table) && [
                seatClaimButtons(client, table),
                linkBackButton(client, table),
              ],
          ),
        h(
          "section.panel",
          null,
          h("h2", null, say("page.table_rules")),
          rulesOverview(
            table.rules,
            table.seats.length,
            client.may("host") ? (rules) => change({ rules }) : null,
          ),
          settingsFields(client, table),
          isSeated && backend.push?.field(),
        ),
        table.circle && deleteTableButton(client, table),
      ),
      takesPart && h("div.dock", null, this.#start(table)),
    );
  }

  /** @param {Table} table */
  #joining(table) {
    const { circle } = this.client.access;
    const held = heldIn(circle).map(({ person }) => person);
    const own = unseated(held, table).filter(({ id }) => id !== circle?.screen);
    const seating = own.length
      ? own.map(({ id, name }) =>
          button("primary", say("page.sit_down_as", { name }), () => seatMember(this.client, id), {
            key: id,
          }),
        )
      : oneLineForm(myNameBox(), say("page.sit_down"), () => seatNewcomer(this.client, myName()));
    return h(
      "section.panel",
      { key: "join" },
      h(
        "h2",
        null,
        table.seats.some(({ bot }) => !bot)
          ? say("page.invited", { name: hostName(table) })
          : say("page.invited.first"),
      ),
      table.seats.length < MOST_SEATS ? seating : h("p", null, say("page.table_full")),
      seatClaimButtons(this.client, table),
      !this.client.may("host") && bigScreenButton(`/t/${table.code}`, false),
    );
  }

  /** @param {Table} table */
  #players(table) {
    const { client } = this;
    const hasRoom =
      table.seats.length < MOST_SEATS && (client.seats.length > 0 || client.may("host"));
    return h(
      "section.panel",
      { key: "players" },
      h("h2", null, say("page.players", { count: table.seats.length, most: MOST_SEATS })),
      h(
        "ol.lobby-seats",
        null,
        table.seats.map((seat, place) => this.#row(table, seat, place)),
      ),
      hasRoom && addButtons(client, table),
      client.seats.length > 0 && !isAnyoneAway(table) && pendingButtons(client.access.circle),
    );
  }

  /**
   * @param {Table} table
   * @param {Seat} seat
   * @param {number} place
   */
  #row(table, seat, place) {
    const { client } = this;
    const isHere = client.seats.includes(place);
    const { name } = seat;
    const facts = [
      seat.bot && say("page.bot_level", { level: say(`bot.${seat.bot}`) }),
      isHere &&
        backend.reachesOtherDevices &&
        say(client.seats.length > 1 ? "page.this_device" : "page.you"),
      place === table.host && backend.reachesOtherDevices && say("page.host"),
      absence(seat),
      !client.may("host") && headStartNote(seat.head_start),
    ];
    const moveUp = () => {
      const order = table.seats.map(({ id }) => id);
      order.splice(place - 1, 2, order[place], order[place - 1]);
      return client.callAs("host", "change_table", { order });
    };
    const removal = say(isHere ? "page.leave_seat" : "page.remove_seat", { name });
    return h(
      "li",
      { key: seat.id },
      isHere ? ownSeatButton(client, seat) : avatar(seat),
      h("div", null, nameTag(name), h("small", null, facts.filter(Boolean).join(" · "))),
      client.may("host") && place > 0 && iconButton("up", say("page.move_up", { name }), moveUp),
      client.may("host") && table.seats.length > 1 && this.#headStart(table, seat),
      (isHere || (client.may("host") && place !== table.owner)) &&
        iconButton("close", removal, () => this.#remove(table, place)),
    );
  }

  /**
   * @param {Table} table
   * @param {Seat} seat
   */
  #headStart({ seats, rules }, { id, name, head_start, bot, member }) {
    const { client } = this;
    const levelOf = (/** @type {string | null} */ bot) => LEVELS.find((level) => level === bot);
    const rivals = seats.filter((each) => each.id !== id).map((each) => each.bot);
    return headStartButton({
      name,
      value: head_start,
      rules,
      players: seats.length,
      level: levelOf(bot),
      rivalLevel: LEVELS.filter((level) => rivals.includes(level)).at(-1),
      advice: circleAdvice(client.access.circle, member),
      onchange: (head_start) => client.callAs("host", "change_seat", { seat_id: id, head_start }),
    });
  }

  /** @param {Table} table */
  #start(table) {
    if (!this.client.may("host")) {
      return h("p", null, say("page.host_starts", { name: hostName(table) }));
    }
    const isAlone = table.seats.length < 2;
    const start = () => this.client.callAs("host", "start_game", {});
    const needTwo = backend.reachesOtherDevices ? "page.need_two" : "page.need_two_here";
    return button("primary", say(isAlone ? needTwo : "page.start"), start, {
      disabled: isAlone,
    });
  }

  /**
   * @param {Table} table
   * @param {number} place
   */
  async #remove(table, place) {
    const { client } = this;
    const own = client.connections.find((each) => each.table?.seat === place);
    const isLast = own && client.seats.length === 1;
    const { name, bot } = table.seats[place];
    if (!bot && !(await confirmRemoval(table, place, name, Boolean(own)))) return;
    // Seats may have moved while the question was up.
    if (own) await client.leave(own.table?.seat ?? null);
    else await client.callAs("host", "remove_seat", { seat_id: table.seats[place].id });
    if (isLast) navigate("/");
  }
}
