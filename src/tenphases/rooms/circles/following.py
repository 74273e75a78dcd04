"""Keeping a game in step with its circle, so that a member moves to a new phone only once."""

from dataclasses import replace

from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.entries import Entry
from tenphases.rooms.game_room import Device, GameRoom, MemberSeat
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.room import Change
from tenphases.rooms.tables.entries import GameEnded
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import is_held, unheld_hash


def follow(game: GameRoom, roster: Roster) -> Change:
    old = game.in_circle
    if old is None or old.circle != roster.circle or old.version > roster.version:
        return []
    seats: dict[int, MemberSeat] = {}
    # Where one person sat twice, the entry that stayed keeps its own seat.
    for seat in sorted(old.seats, key=lambda seat: seat.member in roster.merged):
        member = roster.present_id(seat.member)
        if member is not None and member not in seats:
            seats[member] = MemberSeat(seat.id, member, roster.members[member].look)
    devices = tuple(_device_now(game, each, roster, seats) for each in old.devices)
    if ({*seats.values()}, devices) == ({*old.seats}, old.devices):
        return []
    entries: list[Entry] = [
        replace(old, version=roster.version, seats=(*seats.values(),), devices=devices)
    ]
    hashes = game.token_hashes | {each.holder: each.token_hash for each in devices}
    has_nobody = not any(is_held(hashes[holder]) for holder in game.token_hashes)
    if has_nobody and isinstance(game, Table) and game.on_turn:  # so nobody could end it
        entries.append(GameEnded())
    return entries


def _device_now(
    game: GameRoom, old: Device, roster: Roster, seats: dict[int, MemberSeat]
) -> Device:
    member = roster.present_id(old.member)
    seated = next((each.member for each in seats.values() if each.id == old.holder), None)
    if isinstance(game, Table) and game.is_over and seated is not None:
        own = roster.members[seated]
        if is_held(own.token_hash):  # a new phone, or a merged entry's, has the rematch
            return Device(old.holder, seated, own.token_hash, "", own.claimed_until)
    if isinstance(game, Pad):  # someone must still be able to correct it
        if member is None or not is_held(roster.members[member].token_hash):
            member = roster.founder
    elif member != old.member:  # a merge never gives away a hand
        member = None
    if member is None:
        return replace(old, token_hash=unheld_hash(old.holder), claimed_until=0)
    owner = roster.members[member]
    return Device(
        old.holder, member, owner.token_hash + old.suffix, old.suffix, owner.claimed_until
    )
