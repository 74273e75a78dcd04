"""The commands of a pad's keeper that concern its players. A seat's number never changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS
from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Conflict, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.entries import PersonAdded
from tenphases.rooms.circles.looks import free_look
from tenphases.rooms.pads.entries import (
    DealerChosen,
    OrderChanged,
    PlayerAdded,
    PlayerRemoved,
    PlayerRenamed,
    PlayingChanged,
    StartChanged,
)
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import Progress, check_total


@dataclass
class PlayerChange:
    playing: bool | None = None
    name: str | None = None
    phase: int | None = None
    points: int | None = None


def add_player(
    pad: Pad, caller: Caller, typed: str, member: int | None, phase: int, points: int
) -> Made[int]:
    """Add a latecomer: that member of the circle, or else a new guest of that name."""
    keeper, circle = pad.check_keeper(caller), pad.circle
    person = None if member is None else circle.member(member)
    for seat in pad.order if person else ():
        if pad.seats[seat].person == member:
            return Made(seat, [])
    if len(pad.order) >= limits.PAD_PLAYERS:
        raise Conflict("table_full", most=limits.PAD_PLAYERS)
    if (seat := len(pad.players)) >= limits.PAD_SEATS:
        raise Conflict("too_many_latecomers", most=limits.PAD_SEATS)
    _check_start(pad, phase, points)
    name = distinct_name(person.name if person else typed, pad.names)
    if person:
        return Made(seat, [PlayerAdded(name, person.id, phase, points)])
    guest = PersonAdded(circle.next_id, name, free_look([s.look for s in pad.seats]), by=keeper)
    return Made(seat, [guest, PlayerAdded(name, guest.id, phase, points)])


def change_player(pad: Pad, caller: Caller, seat: int, change: PlayerChange) -> Change:
    pad.check_keeper(caller)
    _check_seat(pad, seat)
    entries: list[Entry] = []
    if change.name is not None:
        others = [pad.players[other] for other in pad.order if other != seat]
        name = distinct_name(change.name, others)
        entries += [PlayerRenamed(seat, name), *pad.renamed_guest(pad.seats[seat], name)]
    if change.playing == (seat in pad.left):
        if not change.playing and seat not in pad.progress().races[-1].tied:
            _check_enough_without(pad, seat)
        entries.append(PlayingChanged(seat, bool(change.playing)))
    old = pad.starts[seat]
    phase = old.phase if change.phase is None else change.phase
    points = old.points if change.points is None else change.points
    if (phase, points) != (old.phase, old.points):
        _check_latecomer(pad, seat)
        _check_start(pad, phase, points)
        entries.append(StartChanged(seat, phase, points))
    return entries


def remove_player(pad: Pad, caller: Caller, seat: int) -> Change:
    """Remove a latecomer as if they had never come, unless a round would then end otherwise."""
    pad.check_keeper(caller)
    if seat in pad.left and seat not in pad.order:
        return []
    _check_seat(pad, seat)
    _check_latecomer(pad, seat)
    _check_enough_without(pad, seat)
    rounds = [played.without(seat) for played in pad.rounds]
    is_same = _for_others(pad.count(rounds), seat) == _for_others(pad.count(pad.rounds), seat)
    if not is_same or not all(played.seats for played in rounds):
        raise Conflict("player_counted", name=pad.players[seat])
    return [PlayerRemoved(seat)]


def arrange(pad: Pad, caller: Caller, order: Sequence[int] | None, dealer: int | None) -> Change:
    pad.check_keeper(caller)
    entries: list[Entry] = []
    if order is not None and list(order) != pad.order:
        if sorted(order) != sorted(pad.order):
            raise Refusal("bad_order")
        entries.append(OrderChanged(tuple(order)))
    if dealer is not None and dealer != pad.chosen_dealer:
        if dealer not in pad.playing(pad.progress().races[-1]):
            raise Refusal("dealer_not_playing")
        entries.append(DealerChosen(dealer))
    return entries


def _for_others(progress: Progress, seat: int) -> object:
    return progress.question, [
        (race.winner, race.tied, race.standings[:seat], race.standings[seat + 1 :])
        for race in progress.races
    ]


def _check_seat(pad: Pad, seat: int) -> None:
    if seat not in pad.order:
        raise NotFound("no_such_seat")


def _check_latecomer(pad: Pad, seat: int) -> None:
    if seat < pad.first_players:
        raise Conflict("not_a_latecomer", name=pad.players[seat])


def _check_enough_without(pad: Pad, seat: int) -> None:
    if seat not in pad.left and len(pad.staying) <= FEWEST_PLAYERS:
        raise Conflict("player_count", least=FEWEST_PLAYERS, most=limits.PAD_PLAYERS)


def _check_start(pad: Pad, phase: int, points: int) -> None:
    # Under `always_advance` the rounds missed carry a latecomer to everyone's phase.
    last = 1 if pad.rules.always_advance else len(pad.rules.phases)
    if not 1 <= phase <= last:
        raise Refusal("field_wrong", field="phase")
    check_total(points)
