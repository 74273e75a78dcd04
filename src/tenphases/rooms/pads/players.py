"""Commands with which a pad's scorekeeper adds, changes, removes and reorders its players.

A seat's number never changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tenphases.engine.entrants import checked_start
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, Rules
from tenphases.engine.standings import Standing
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
from tenphases.rooms.pads.points import check_total
from tenphases.rooms.pads.scoring import Progress


@dataclass
class StartChange:
    """A change to the phase and points that a player starts with. None leaves a value as it is.

    `head_start` is the number of phases already completed, so it is another way to give `phase`: a
    head start of 2 means phase 3.
    """

    phase: int | None = None
    points: int | None = None
    head_start: int | None = None


@dataclass
class PlayerChange(StartChange):
    playing: bool | None = None
    name: str | None = None


def add_player(
    pad: Pad, caller: Caller, typed: str, member: int | None, change: StartChange
) -> Made[int]:
    """Add a latecomer to the pad, and return their seat number with the entries.

    The latecomer is the circle's `member` with that id, or with None a new guest named `typed`.
    """
    keeper, circle = pad.check_keeper(caller), pad.circle
    person = None if member is None else circle.member(member)
    for seat in pad.order if person else ():
        if pad.seats[seat].person == member:
            return Made(seat, [])
    if len(pad.order) >= limits.PAD_PLAYERS:
        raise Conflict("table_full", most=limits.PAD_PLAYERS)
    if (seat := len(pad.players)) >= limits.PAD_SEATS:
        raise Conflict("too_many_latecomers", most=limits.PAD_SEATS)
    start = _changed_start(pad.rules, Standing.start(pad.rules), change)
    name = distinct_name(person.name if person else typed, pad.names)
    if person:
        return Made(seat, [PlayerAdded(name, person.id, start.phase, start.points)])
    guest = PersonAdded(circle.next_id, name, free_look([s.look for s in pad.seats]), by=keeper)
    return Made(seat, [guest, PlayerAdded(name, guest.id, start.phase, start.points)])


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
    return [*entries, *_starting(pad, seat, change)]


def _starting(pad: Pad, seat: int, change: StartChange) -> list[Entry]:
    """Return the entries that change the seat's starting phase or points, if `change` does so."""
    old = pad.starts[seat]
    if change.phase not in (None, old.phase) or change.points not in (None, old.points):
        _check_latecomer(pad, seat)
    new = _changed_start(pad.rules, old, change)
    if new == old:
        return []
    is_kept = new.phase != old.phase and pad.was_there_for_round_one(seat)
    kept = pad.kept_head_start(pad.seats[seat], len(new.completed)) if is_kept else []
    return [StartChanged(seat, new.phase, new.points), *kept]


def remove_player(pad: Pad, caller: Caller, seat: int) -> Change:
    """Remove a latecomer and their results, as if they had never joined.

    Raise `Conflict` if that would change the outcome of any round for the other players.
    """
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
    """Set the pad's order of play, the dealer of its next round, or both."""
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


def _changed_start(rules: Rules, old: Standing, change: StartChange) -> Standing:
    """Return the starting standing `old` with `change` applied. Raise `Refusal` if it is invalid.

    Under the `always_advance` rule everyone starts on phase 1, since the rounds that a latecomer
    missed advance them anyway.
    """
    head_start = change.head_start
    if change.phase is not None:
        is_allowed = 0 <= change.phase - 1 <= rules.most_head_start
        if not is_allowed or head_start not in (None, change.phase - 1):
            raise Refusal("field_wrong", field="phase")
        head_start = change.phase - 1
    head_start = len(old.completed) if head_start is None else head_start
    points = old.points if change.points is None else change.points
    if (head_start, points) == (len(old.completed), old.points):
        return old
    check_total(points, rules.card_points)
    return checked_start(rules, head_start, points)
