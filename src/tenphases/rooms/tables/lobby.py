"""Commands that create a table, seat its players and start its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from tenphases.bots import LEVELS
from tenphases.coach.solo.daily import read_day
from tenphases.coach.solo.setup import PERSON
from tenphases.engine.cards import format_cards
from tenphases.engine.entrants import checked_start
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles import members
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import PersonAdded, PersonChanged
from tenphases.rooms.circles.looks import LOOKS, free_look
from tenphases.rooms.circles.person import Person
from tenphases.rooms.circles.seating import Seat
from tenphases.rooms.games.solo import Solo, SoloGame
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables import latecomers
from tenphases.rooms.tables.entries import (
    GameStarted,
    HeadStartChanged,
    HintsChanged,
    LookChosen,
    RulesChanged,
    SeatRenamed,
    SeatsOrdered,
    SeatTaken,
    SettingsChanged,
    SoloChosen,
    TableMade,
)
from tenphases.rooms.tables.latecomers import Start
from tenphases.rooms.tables.match import first_deck
from tenphases.rooms.tables.settings import Settings
from tenphases.rooms.tables.table import Table
from tenphases.text import say


@dataclass
class SeatChange:
    name: str | None = None
    look: int | None = field(default=None, metadata={"ge": 0, "le": LOOKS - 1})
    head_start: int | None = None


def first_seat(person: PersonAdded) -> SeatTaken:
    return SeatTaken(0, person.name, person=person.id)


def solo_entries(
    circle_id: str,
    solo: Solo,
    settings: Settings,
    person: PersonAdded,
    language: str,
    random: Random,
) -> list[Entry]:
    """Return the changes to store for a new game alone: the table, its seats and the first deal."""
    game, key = solo.game, solo.key
    if game is not SoloGame.PATH:
        key = str(read_day(key)) if game is SoloGame.DAILY else ""
    setup = Solo(game, key).setup
    seats: list[SeatTaken] = []
    for seat_id, level in enumerate(setup.rivals, 1):
        name = _bot_name(language, level, [person.name, *[seat.name for seat in seats]])
        seats.append(SeatTaken(seat_id, name, bot=level))
    seats.insert(PERSON, first_seat(person))
    deal = GameStarted(format_cards(setup.decks[0]) if setup.decks else first_deck(random), step=0)
    return [TableMade(circle_id, setup.rules, settings), SoloChosen(game, key), *seats, deal]


def circle_table_entries(
    circle: Circle,
    caller: Caller,
    made: TableMade,
    ids: Sequence[int],
    companion: int | None,
    hinted: Sequence[int],
) -> list[Entry]:
    """Return the events to store that create a lobby for a circle (a group of friends).

    The members `ids` are seated in that order. Members with no phone play on the phone of the
    member `companion`, or else on the caller's. Members in `hinted` may have hints whatever the
    settings say.
    """
    asker, people = circle.asking_member(caller), members.chosen(circle, ids)
    if not 1 <= len(people) <= MOST_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    # The lowest seat id is the owner's.
    seat_ids = {id_: n for n, id_ in enumerate(sorted(ids, key=lambda id_: id_ != asker.id))}
    helper = asker if companion is None else circle.member(companion)
    return [
        made if asker.id in ids else replace(made, maker=asker.id),
        *[_seat_of(each, seat_ids[each.id], each.name, asker, helper) for each in people],
        *[HintsChanged(seat_ids[id_], True) for id_ in ids if id_ in hinted],
    ]


def seat_newcomer(table: Table, caller: Caller, name: str, hash_: str, start: Start) -> Made[int]:
    look = free_look([each.look for each in table.seats])
    seat = _placed(table, caller, SeatTaken(table.next_id, name, look, table.circle.next_id), start)
    return Made(seat.id, [PersonAdded(table.circle.next_id, seat.name, look, hash_), seat])


def seat_member(table: Table, caller: Caller, person_id: int, start: Start) -> Made[int]:
    """Seat a person of the table's circle (its group of players).

    Return the seat's id and the changes to store. Anyone in the circle may seat themself. A member,
    one who is on a named circle's list, may also seat any other member. A person with no phone is
    then played from the caller's phone. A person who left the game gets their seat back.
    """
    circle, asker = table.circle, table.circle.holder(caller.token_hash)
    if asker is None or not (asker.id == person_id or circle.is_member(asker.id)):
        raise Forbidden("members_only")
    person = asker if asker.id == person_id else circle.member(person_id)
    if seat := table.seat_named(person_id):
        is_out = seat.has_left or not table.stays(seat)
        return Made(seat.id, latecomers.come_back(table, caller, seat.id) if is_out else [])
    new = _seat_of(person, table.next_id, person.name, asker, asker)
    return Made(new.id, [_placed(table, caller, new, start)])


def seat_bot(
    table: Table, caller: Caller, name: str | None, level: str, language: str, start: Start
) -> Made[int]:
    table.check_host(caller)
    if level not in LEVELS:
        raise Refusal("bad_switch", switch="bot", text=excerpt(level), allowed=list(LEVELS))
    name = _bot_name(language, level, table.names) if name is None else name
    seat = SeatTaken(table.next_id, name, bot=level)
    return Made(seat.id, [_placed(table, caller, seat, start)])


def change_seat(table: Table, caller: Caller, seat_id: int, change: SeatChange) -> Change:
    asker, entries = check_may_change_seat(table, caller, seat_id), list[Entry]()
    seat, others = table.seat_with(seat_id), [s for s in table.seats if s.id != seat_id]
    name, look = seat.name, seat.look
    if change.name is not None:
        name = distinct_name(change.name, [each.name for each in others])
        entries.append(SeatRenamed(seat_id, name))
    if change.look not in (None, look):
        look = _checked_look(table, seat, asker, change.look or 0)
        entries.append(LookChosen(seat_id, look))
    if entries and (person := table.circle.current(seat.person)):
        # Renaming a seat renames a guest too, but a member keeps their name in the circle.
        entries.append(PersonChanged(person.id, name if seat.member is None else person.name, look))
    if (phases := change.head_start) is not None:
        table.check_host(caller)
        checked_start(table.rules, phases)
        entries += [HeadStartChanged(seat_id, phases)] if phases != seat.taken.head_start else []
        entries += table.kept_head_start(seat, phases)
    return entries


def arrange(
    table: Table,
    caller: Caller,
    rules: Rules | None,
    order: Sequence[int] | None,
    settings: Mapping[str, Any],
) -> Change:
    """As the host, change the table's settings, or in the lobby its rules or order of seats."""
    table.check_host(caller)
    if rules is not None or order is not None:
        _check_lobby(table)
    ids = [seat.id for seat in table.seats]
    if order is not None and sorted(order) != sorted(ids):
        raise Refusal("bad_order")
    entries: list[Entry] = []
    if rules is not None and rules != table.rules:
        entries.append(RulesChanged(rules))
    if order is not None and list(order) != ids:
        entries.append(SeatsOrdered(tuple(order)))
    if (changed := replace(table.settings, **settings)) != table.settings:
        entries.append(SettingsChanged(changed))
    return entries


def allow_hints(table: Table, caller: Caller, seat_id: int, allowed: bool) -> Change:
    table.check_host(caller)
    if table.seat_with(seat_id).bot:
        raise NotFound("no_such_seat")
    return [HintsChanged(seat_id, allowed)] if allowed != (seat_id in table.hinted) else []


def start(table: Table, caller: Caller) -> Change:
    table.check_host(caller)
    _check_lobby(table)
    if len(table.seats) < FEWEST_PLAYERS:
        raise Conflict("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if not table.seating.held:
        raise Conflict("only_bots")
    ids = tuple(seat.id for seat in table.seats)
    started = GameStarted(first_deck(caller.random), table.circle.step, ids)
    return [*table.played_with(caller), started]


def check_may_change_seat(table: Table, caller: Caller, seat_id: int) -> int:
    """Return the caller's person id if they hold that seat or host the table, and else raise.

    Raise `Conflict` if the game has started, and `NotFound` if there is no such seat.
    """
    own = table.seating.by_token.get(caller.token_hash or "")
    person = (own.person or 0) if own and own.id == seat_id else table.check_host(caller)
    _check_lobby(table)
    table.number_of(seat_id)
    return person


def _bot_name(language: str, level: str, taken: Sequence[str]) -> str:
    """Return the first name for a bot of that level that is not `taken`.

    If all the names are taken, return the first of them.
    """
    names, used = say(language, f"bot.names.{level}").split(), {each.casefold() for each in taken}
    return next((name for name in names if name.casefold() not in used), names[0])


def _seat_of(
    person: Person, seat_id: int, name: str, asker: Person, companion: Person
) -> SeatTaken:
    phone = person if person.token_hash else companion
    if phone.token_hash is None:
        raise Conflict("member_has_no_phone", name=companion.name)
    seat = SeatTaken(seat_id, name, person.look, person.id, awaited=phone is not asker or None)
    seat = replace(seat, head_start=person.head_start or None)
    return seat if phone is person else replace(seat, companion=companion.id)


def _placed(table: Table, caller: Caller, seat: SeatTaken, start: Start) -> SeatTaken:
    """Return the entry that adds `seat`, with its name made unique at the table.

    Raise `Conflict` if the table is full or admits nobody now.
    """
    if table.status is not Status.LOBBY:
        return latecomers.admitted(table, caller, seat, start)
    if start != Start():
        raise Conflict("not_started")
    name = distinct_name(seat.name, table.names)
    if len(table.seats) >= MOST_PLAYERS:
        raise Conflict("table_full", most=MOST_PLAYERS)
    return replace(seat, name=name)


def _checked_look(table: Table, seat: Seat, asker: int, look: int) -> int:
    """Return `look`, the seat's new colour and emblem. Raise `Conflict` if someone else has it.

    If the person is a member of a named group of friends, the look applies in all its games. So no
    other member may have it, and only that person or the phone that plays them may change it.
    """
    taken = [each.look for each in table.seats]
    if seat.member is not None:
        if asker not in (seat.person, seat.phone):
            raise Forbidden("not_your_seat")
        taken += [each.look for each in table.circle.members]
    if look in taken:
        raise Conflict("look_taken")
    return look


def _check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Conflict("already_started")
