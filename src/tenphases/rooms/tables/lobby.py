"""The commands that make a table, fill it and start it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from tenphases.bots import LEVELS
from tenphases.coach.solo.daily import read_day
from tenphases.coach.solo.setup import PERSON
from tenphases.engine.cards import format_cards
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.rooms.entries import Entry
from tenphases.rooms.names import distinct_name
from tenphases.rooms.refusals import Conflict, NotFound
from tenphases.rooms.room import Caller, Change, Deletion
from tenphases.rooms.solo import Solo, SoloGame
from tenphases.rooms.status import Status
from tenphases.rooms.tables.entries import (
    GameStarted,
    HintsChanged,
    RulesChanged,
    SeatLeft,
    SeatRenamed,
    SeatsOrdered,
    SeatTaken,
    SettingsChanged,
    SoloChosen,
    TableMade,
)
from tenphases.rooms.tables.match import first_deal
from tenphases.rooms.tables.settings import Settings
from tenphases.rooms.tables.table import Table


def first_entries(rules: Rules, settings: Settings, name: str, token_hash: str) -> list[Entry]:
    return [TableMade(rules, settings), first_seat(name, token_hash)]


def first_seat(name: str, token_hash: str) -> SeatTaken:
    return SeatTaken(0, distinct_name(name, []), None, token_hash)


def solo_entries(
    game: SoloGame,
    key: str,
    settings: Settings,
    person: SeatTaken,
    bot_names: Sequence[str],
    random: Random,
) -> list[Entry]:
    if game is not SoloGame.PATH:
        key = str(read_day(key)) if game is SoloGame.DAILY else ""
    setup = Solo(game, key).setup
    names = [name for name in bot_names if name.casefold() != person.name.casefold()]
    seats = [SeatTaken(n + 1, names[n], level, None) for n, level in enumerate(setup.rivals)]
    seats.insert(PERSON, person)
    deal = GameStarted(format_cards(setup.decks[0])) if setup.decks else first_deal(random)
    return [TableMade(setup.rules, settings), SoloChosen(game, key), *seats, deal]


def seat_person(table: Table, _: Caller, name: str, token_hash: str) -> Change:
    return [new_seat(table, name, None, token_hash)]


def seat_bot(table: Table, caller: Caller, name: str, level: str) -> Change:
    table.check_host(caller)
    if level not in LEVELS:
        raise Refusal("bad_switch", switch="bot", text=excerpt(level), allowed=list(LEVELS))
    return [new_seat(table, name, level, None)]


def rename(table: Table, caller: Caller, seat_id: int, name: str) -> Change:
    _check_may_change_seat(table, caller, seat_id)
    others = [seat.name for seat in table.seats if seat.id != seat_id]
    return [SeatRenamed(seat_id, distinct_name(name, others))]


def unseat(table: Table, caller: Caller, seat_id: int) -> Change:
    _check_may_change_seat(table, caller, seat_id)
    if seat_id == table.owner:  # the next owner could delete the table
        table.check_may_delete(caller)
    if caller.token_hash == table.token_hashes.get(seat_id):
        table.check_may_leave(caller)
    return Deletion() if table.token_hashes.keys() == {seat_id} else [SeatLeft(seat_id)]


def arrange(
    table: Table,
    caller: Caller,
    rules: Rules | None,
    order: Sequence[int] | None,
    settings: Mapping[str, Any],
) -> Change:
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
    if table.seats[table.number_of(seat_id)].bot:
        raise NotFound("no_such_seat")
    return [HintsChanged(seat_id, allowed)] if allowed != (seat_id in table.hinted) else []


def start(table: Table, caller: Caller) -> Change:
    table.check_host(caller)
    _check_lobby(table)
    if len(table.seats) < FEWEST_PLAYERS:
        raise Conflict("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    return [first_deal(caller.random)]


def delete(table: Table, caller: Caller) -> Change:
    table.check_may_delete(caller)
    return Deletion()


def new_seat(table: Table, name: str, bot: str | None, token_hash: str | None) -> SeatTaken:
    _check_lobby(table)
    name = distinct_name(name, table.names)
    if len(table.seats) >= MOST_PLAYERS:
        raise Conflict("table_full", most=MOST_PLAYERS)
    return SeatTaken(table.next_id, name, bot, token_hash)


def _check_may_change_seat(table: Table, caller: Caller, seat_id: int) -> None:
    if caller.token_hash != table.token_hashes.get(seat_id, ""):
        table.check_host(caller)
    _check_lobby(table)
    table.number_of(seat_id)


def _check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Conflict("already_started")
