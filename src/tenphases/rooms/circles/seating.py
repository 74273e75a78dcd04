"""The entries and commands that seat members at a circle's tables and pads."""

from collections.abc import Sequence
from dataclasses import replace

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.rooms.circles.circle import Member, Roster
from tenphases.rooms.entries import Entry, TokenReplaced
from tenphases.rooms.game_room import Device, GameRoom, InCircle, MemberSeat
from tenphases.rooms.pads import keeper, players
from tenphases.rooms.pads.pad import KEEPER, Pad
from tenphases.rooms.refusals import Conflict, Forbidden
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables import lobby
from tenphases.rooms.tables.entries import HintsChanged, SeatTaken
from tenphases.rooms.tables.seated import ORGANISER
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import SUFFIX_MARK, is_held


def seat_entries(
    roster: Roster, asker: int, ids: Sequence[int], lender: int, hinted: Sequence[int]
) -> list[Entry]:
    """For a new table. The `lender`'s device gets the seats of those who have no phone."""
    members = _chosen(roster, ids)
    if not 1 <= len(members) <= MOST_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    # The lowest seat id is the host's.
    seat_ids = {id_: n for n, id_ in enumerate(sorted(ids, key=lambda id_: id_ != asker))}
    seats = tuple(MemberSeat(seat_ids[each.id], each.id, each.look) for each in members)
    devices = tuple(_device(roster, seat_ids[each.id], each, lender) for each in members)
    taken = [
        SeatTaken(device.holder, each.name, None, device.token_hash, each.look)
        for each, device in zip(members, devices, strict=True)
    ]
    if asker not in ids:
        devices += (_device(roster, ORGANISER, roster.member(asker), asker),)
    hints = [HintsChanged(seat_ids[id_], True) for id_ in ids if id_ in hinted]
    return [*taken, *hints, InCircle(roster.circle, roster.version, seats, devices)]


def pad_entries(
    roster: Roster, asker: int, ids: Sequence[int], guests: Sequence[str], rules: Rules
) -> list[Entry]:
    members, device = _chosen(roster, ids), _device(roster, KEEPER, roster.member(asker), asker)
    names = [*[each.name for each in members], *guests]
    seats = tuple(MemberSeat(seat, each.id, each.look) for seat, each in enumerate(members))
    made = keeper.first_entries(names, rules, device.token_hash)
    return [*made, InCircle(roster.circle, roster.version, seats, (device,))]


def seat_member(table: Table, caller: Caller, roster: Roster, member_id: int) -> Change:
    """Any member may, seated or not. Their device gets the seat of someone who has no phone."""
    asker, member = _asker(roster, caller), roster.member(member_id)
    if member_id in table.members.values():
        return []
    device = _device(roster, table.next_id, member, asker)
    seated = lobby.new_seat(table, member.name, None, device.token_hash)
    return [seated, _with(table, MemberSeat(seated.id, member.id, member.look), device)]


def add_member_to_pad(
    pad: Pad, caller: Caller, roster: Roster, member_id: int, phase: int, points: int
) -> Change:
    pad.holder_of(caller)
    member = roster.member(member_id)
    if member_id in pad.members.values():
        return []
    added = players.add_player(pad, caller, member.name, phase, points)
    return [*added, _with(pad, MemberSeat(len(pad.players), member.id, member.look))]


def take_over_pad(pad: Pad, caller: Caller, roster: Roster) -> Change:
    """Or a pad whose keeper has lost their phone could never be finished."""
    founder = roster.members[roster.founder]
    if _asker(roster, caller) != founder.id or pad.in_circle is None:
        raise Forbidden("founder_only")
    if founder.claimed_until > caller.now:
        raise Forbidden("claimed_member")
    device = _device(roster, KEEPER, founder, founder.id)
    taken = [TokenReplaced(KEEPER, device.token_hash), replace(pad.in_circle, devices=(device,))]
    return [] if pad.token_hashes[KEEPER] == device.token_hash else taken


def _with(game: GameRoom, seat: MemberSeat, *devices: Device) -> InCircle:
    old = game.in_circle
    assert old
    return replace(old, seats=(*old.seats, seat), devices=(*old.devices, *devices))


def _asker(roster: Roster, caller: Caller) -> int:
    for member in roster.members.values():
        if member.token_hash == caller.token_hash:
            return member.id
    raise Forbidden("members_only")


def _chosen(roster: Roster, ids: Sequence[int]) -> list[Member]:
    if len({*ids}) != len(ids):
        raise Refusal("member_twice")
    return [roster.member(id_) for id_ in ids]


def _device(roster: Roster, holder: int, member: Member, lender: int) -> Device:
    owner = member if is_held(member.token_hash) else roster.member(lender)
    if not is_held(owner.token_hash):
        raise Conflict("member_has_no_phone", name=owner.name)
    suffix = "" if owner is member else f"{SUFFIX_MARK}{member.id}"
    return Device(holder, owner.id, owner.token_hash + suffix, suffix, owner.claimed_until)
