"""A record's optional `stand_ins` field, which says when bots took over people's seats."""

from typing import Any

SeatsByRound = dict[str, Any]
"""A map from a round's number, as text, to the people's seats that bots played from then on."""


def read_stand_ins(record: dict[str, Any]) -> SeatsByRound:
    written = record.get("stand_ins")
    return written if isinstance(written, dict) else {}


def stood_in_for(stand_ins: SeatsByRound, round_: int) -> list[int]:
    """Return the people's seats that bots had taken over by the end of that round."""
    latest = next((str(n) for n in range(round_, 0, -1) if str(n) in stand_ins), "")
    seats = stand_ins.get(latest)
    return [seat for seat in seats if type(seat) is int] if isinstance(seats, list) else []


def with_stand_ins(stand_ins: SeatsByRound, round_: int, seats: list[int]) -> SeatsByRound:
    """Return `stand_ins` updated to say that bots play exactly `seats` from that round on."""
    is_same = sorted(seats) == stood_in_for(stand_ins, round_)
    return stand_ins if is_same else stand_ins | {str(round_): sorted(seats)}
