"""Checking a position given to `Game.from_position`, and dealing the rest of it at random."""

from collections.abc import Sequence
from itertools import chain, permutations
from random import Random
from typing import TypeVar

from tenphases.engine.cards import HAND_SIZE, Card, Written, format_cards, parse_cards, read_cards
from tenphases.engine.events import event, opening_event
from tenphases.engine.hidden import Hidden, rest_of_deck
from tenphases.engine.melds import Meld, read_meld
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import Rules
from tenphases.engine.standings import Standing
from tenphases.engine.view import Player, Stage, View

T = TypeVar("T")


def position(
    names: Sequence[str],
    hands: Sequence[Written],
    rules: Rules,
    random: Random,
    *,
    discard: Card | str | None,
    phases: Sequence[int] | None,
    melds: Sequence[str] | None,
    points: Sequence[int] | None,
    turn: int,
    drawn: Card | str | None,
) -> tuple[View, Hidden]:
    """Return a spectator's view of a made-up position, and the cards hidden from that view.

    `names`, `hands`, `phases`, `melds` and `points` are by seat. `discard` is the top discard,
    `turn` the seat to move, and `drawn` any card that it has just picked up. Cards left out are
    dealt at random. Raise `Refusal` if the position is impossible.
    """
    seats = range(len(names))
    if type(turn) is not int or turn not in seats:
        raise Refusal("bad_field", field="turn")
    standings = _standings(
        rules, _by_seat("phases", phases, seats, 1), _by_seat("points", points, seats, 0)
    )
    written = _by_seat("melds", melds, seats, "")
    laid = [_melds(written[s], rules.phases[standings[s].phase - 1], s) for s in seats]
    for seat in seats:
        if laid[seat] and standings[seat].wins_by_opening(rules):
            raise Refusal("position_won", seat=seat)

    held = [read_cards(hand) for hand in hands]
    sizes = [rules.phases[each.phase - 1].size * bool(laid[s]) for s, each in enumerate(standings)]
    picked = [Card.parse(str(drawn))] if drawn else []
    if len(held[turn]) > HAND_SIZE and not picked:
        picked = held[turn][-1:]
    if picked and picked[0] in held[turn] and len(held[turn]) > HAND_SIZE - sizes[turn]:
        held[turn].remove(picked[0])
    top = [Card.parse(str(discard))] if discard else []
    table = [meld for own in laid for meld in own]
    shown = [*chain(*held, picked, top, *(meld.cards for meld in table))]
    pile = rest_of_deck(shown, random)
    hits = sum(len(meld.cards) for meld in table) - sum(sizes)
    for hand, size in zip(held, _hand_sizes(held, sizes, hits, turn), strict=True):
        hand += [pile.pop() for _ in range(size - len(hand))]
    held[turn] += picked
    top = top or [pile.pop()]

    def goal(seat: int) -> int | None:
        is_chosen = phases is not None or laid[seat] or (seat == turn and picked)
        return (
            standings[seat].phase if is_chosen or len(standings[seat].choices(rules)) == 1 else None
        )

    players = [
        Player(
            s.phase,
            s.points,
            s.completed,
            s.left,
            names[n],
            goal(n),
            len(held[n]),
            bool(laid[n]),
            0,
            True,
        )
        for n, s in enumerate(standings)
    ]
    dealer = (turn - 1) % len(names)
    events = [event("turn_up", dealer, top[0])]
    events += [opening_event(s, laid[s]) for s in seats if laid[s]]
    events += [event("draw", turn)] * len(picked)
    view = View(
        seat=None,
        hand=(),
        legal=(),
        drawn=None,
        rules=rules,
        players=tuple(players),
        round=1,
        ply=0,
        dealer=dealer,
        turn=turn,
        stage=Stage.PLAY if picked else Stage.DRAW if goal(turn) else Stage.CHOOSE,
        melds=tuple(table),
        discards=tuple(top),
        draw_pile=len(pile),
        events=tuple(events),
        tie_break=False,
        last_round=None,
        winner=None,
    )
    return view, Hidden(held, pile, picked[0] if picked else None)


def _by_seat(field: str, values: Sequence[T] | None, seats: range, usual: T) -> list[T]:
    if values is None:
        return [usual] * len(seats)
    if not isinstance(values, list | tuple) or len(values) != len(seats):
        raise Refusal("position_by_seat", field=field, seats=len(seats))
    if not all(each is None or type(each) is type(usual) for each in values):
        raise Refusal("bad_field", field=field)
    return [usual if each is None else each for each in values]


def _standings(rules: Rules, phases: list[int], points: list[int]) -> tuple[Standing, ...]:
    if not all(1 <= phase <= len(rules.phases) for phase in phases):
        raise Refusal("no_such_phase", last=len(rules.phases))
    if rules.always_advance and len(set(phases)) > 1:
        raise Refusal("position_phases_differ")
    if min(points) < 0:
        raise Refusal("points_negative")
    return tuple(Standing.start(rules, *each) for each in zip(phases, points, strict=True))


def _melds(written: str, phase: Phase, seat: int) -> list[Meld]:
    """Return a seat's melds, read from text like "R5 B5 W / G2 G3 W Y5", or raise `Refusal`.

    They must be the phase's groups, but each may have grown by hits.
    """
    groups = [cards for part in written.split("/") if (cards := parse_cards(part))]
    if not groups:
        return []
    for order in permutations(phase.groups) if len(groups) == len(phase.groups) else ():
        pairs = list(zip(groups, order, strict=True))
        if all(len(cards) >= group.size for cards, group in pairs):
            melds = [read_meld(cards, group.kind, seat) for cards, group in pairs]
            if all(melds):
                return [meld for meld in melds if meld]
    quoted = " / ".join(map(format_cards, groups))
    raise Refusal("position_melds", seat=seat, cards=quoted, phase=str(phase))


def _hand_sizes(held: list[list[Card]], opened: list[int], hits: int, turn: int) -> list[int]:
    """Return how many cards each seat holds between turns, or raise `Refusal` if none fits.

    `opened` is the size of each seat's opening, or 0. The `hits` cards that were added to melds are
    taken from the seats that have opened, starting with the seat on turn.
    """
    sizes = [HAND_SIZE - size for size in opened]
    order = [*range(turn, len(held)), *range(turn)]
    # Hands that the caller gave come first, so that they need no random cards added if possible.
    for seat in sorted(order, key=lambda seat: not held[seat]):
        if not sizes[seat]:
            raise Refusal("position_out", seat=seat)
        if len(held[seat]) > sizes[seat]:
            raise Refusal("position_hand", seat=seat, most=sizes[seat])
        if opened[seat]:
            own = min(hits, sizes[seat] - max(len(held[seat]), 1))
            sizes[seat], hits = sizes[seat] - own, hits - own
    if hits:
        raise Refusal("position_hits", count=hits)
    return sizes
