"""Keeping a game in step with its circle, so that a member moves to a new phone only once."""

from dataclasses import replace

from tenphases.rooms.circles.circle import Member, Roster
from tenphases.rooms.entries import Entry
from tenphases.rooms.game_room import Device, GameRoom, InCircle, MemberSeat
from tenphases.rooms.room import Change
from tenphases.rooms.status import Status
from tenphases.rooms.tables.entries import GameEnded, SeatGivenUp, SeatLeft
from tenphases.rooms.tables.seat import STAND_IN_LEVEL
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import is_held, unheld_hash


def follow(game: GameRoom, roster: Roster) -> Change:
    old = game.in_circle
    if old is None or old.circle != roster.circle or old.version > roster.version:
        return []
    seats = _seats_now(old, roster)
    if isinstance(game, Table):
        members = {each.id: roster.members.get(each.member) for each in seats}
        finished = members if game.is_over else {}
        devices = tuple(_at_table(each, roster, finished.get(each.holder)) for each in old.devices)
    else:
        devices = tuple(_of_pad(each, roster) for each in old.devices)
    if ({*seats}, devices) == ({*old.seats}, old.devices):
        return []
    new = replace(old, version=roster.version, seats=seats, devices=devices)
    return [new, *(_without_removed(game, new) if isinstance(game, Table) else ())]


def _seats_now(old: InCircle, roster: Roster) -> tuple[MemberSeat, ...]:
    seats: dict[int, MemberSeat] = {}
    for seat in sorted(old.seats, key=lambda seat: seat.member in roster.merged):
        member = roster.present_id(seat.member)
        if member in seats:  # one person sat twice; the tally knows whose the old id is
            seats[seat.member] = seat
        elif member is not None:
            seats[member] = MemberSeat(seat.id, member, roster.members[member].look)
    return (*seats.values(),)


def _at_table(old: Device, roster: Roster, finished_by: Member | None) -> Device:
    """A first phone, or a merged entry's, gets a seat only once its game has no hand to show."""
    if finished_by and is_held(finished_by.token_hash):
        return _device(old.holder, finished_by, "")
    if old.member in roster.members:
        return _device(old.holder, roster.members[old.member], old.suffix)
    return replace(old, token_hash=unheld_hash(old.holder), claimed_until=0)


def _of_pad(old: Device, roster: Roster) -> Device:
    """Someone must still be able to correct it."""
    member = roster.present_id(old.member)
    if member is None or not is_held(roster.members[member].token_hash):
        member = roster.founder
    return _device(old.holder, roster.members[member], "")


def _device(holder: int, owner: Member, suffix: str) -> Device:
    return Device(holder, owner.id, owner.token_hash + suffix, suffix, owner.claimed_until)


def _without_removed(table: Table, new: InCircle) -> list[Entry]:
    """Someone who is removed from the circle leaves its unfinished games."""
    if table.is_over:
        return []
    removed = (table.members.keys() - {each.id for each in new.seats}) & table.token_hashes.keys()
    hashes = table.token_hashes | {each.holder: each.token_hash for each in new.devices}
    has_anyone = any(is_held(hashes[id_]) for id_ in table.token_hashes.keys() - removed)
    if table.status is Status.LOBBY:  # one with nobody in it expires
        return [SeatLeft(id_) for id_ in sorted(removed) if has_anyone]
    return (
        [SeatGivenUp(id_, STAND_IN_LEVEL) for id_ in sorted(removed)]
        if has_anyone
        else [GameEnded()]
    )
