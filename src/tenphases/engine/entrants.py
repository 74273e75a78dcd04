"""Validation of a game's players: their names, their bot levels and their starting standings."""

from collections.abc import Sequence

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.roster import MOST_SEATS
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.engine.standings import Standing

LONGEST_NAME = 200
MOST_STARTING_POINTS = 1_000_000


def checked_names(players: Sequence[str], latecomers: int = 0) -> tuple[str, ...]:
    """Return the players' names as a tuple. Raise `Refusal` for a bad name or number of players.

    The last `latecomers` names join later, so they do not count as players of the first round.
    """
    names = () if isinstance(players, str) else tuple(players)
    check_player_count(len(names) - latecomers)
    if len(names) > MOST_SEATS:
        raise Refusal("seat_count", most=MOST_SEATS)
    if not all(map(_is_name, names)):
        raise Refusal("bad_player_name", most=LONGEST_NAME)
    return names


def check_player_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)


def checked_bots(bots: Sequence[str | None] | None, seats: int) -> tuple[str | None, ...]:
    levels = (None,) * seats if bots is None else tuple(bots)
    if len(levels) != seats or not all(level is None or _is_name(level) for level in levels):
        raise Refusal("bad_field", field="bots")
    return levels


def checked_starts(
    rules: Rules, head_starts: Sequence[int] | None, points: Sequence[int] | None, seats: int
) -> tuple[Standing, ...]:
    """Return each seat's standing before its first round."""
    if head_starts is None and points is None:
        return (Standing.start(rules),) * seats
    given = _by_seat("head_start", head_starts, seats), _by_seat("points", points, seats)
    return tuple(checked_start(rules, *each) for each in zip(*given, strict=True))


def checked_start(rules: Rules, head_start: int, points: int = 0) -> Standing:
    """Return the standing of a player who begins with `head_start` phases completed and `points`.

    Raise `Refusal` if either is out of range, or if the rules allow no head start.
    """
    if type(head_start) is not int or not 0 <= head_start <= rules.most_head_start:
        if rules.always_advance:
            raise Refusal("no_head_start")
        raise Refusal("bad_head_start", text=excerpt(head_start), most=rules.most_head_start)
    if type(points) is not int or not 0 <= points <= MOST_STARTING_POINTS:
        raise Refusal("bad_starting_points", text=excerpt(points), most=MOST_STARTING_POINTS)
    return Standing.start(rules, head_start + 1, points)


def _by_seat(field: str, values: Sequence[int] | None, seats: int) -> Sequence[int]:
    if values is None:
        return [0] * seats
    if not isinstance(values, list | tuple) or len(values) != seats:
        raise Refusal("position_by_seat", field=field, seats=seats)
    return values


def _is_name(name: object) -> bool:
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        return False
    # A lone surrogate could be neither printed nor saved.
    return not any("\ud800" <= char <= "\udfff" for char in name)
