"""A cache of a table's game record and round log as JSON. Each round or event is encoded once."""

from collections.abc import Container, Sequence

from tenphases.engine.events import Event
from tenphases.engine.record import Record
from tenphases.engine.stand_ins import SeatsByRound
from tenphases.rooms.base.json_types import write_json
from tenphases.rooms.games.views import TableEventView


class Transcript:
    def __init__(self) -> None:
        self._rounds: list[bytes] = []
        self._heading = self._record = b""
        self._logged_round = self._logged = 0
        self._events = bytearray()

    def record(self, record: Record, stand_ins: SeatsByRound) -> bytes:
        """Return `record` as JSON, with `stand_ins`: the people's seats that bots have taken over.

        Encoded rounds are cached, so `record` must have only finished rounds, and must begin with
        the rounds of any earlier call.
        """
        notes, known = {"stand_ins": stand_ins} if stand_ins else {}, len(self._rounds)
        heading = write_json(record.heading() | notes).encode()
        if heading != self._heading or len(record.rounds) != known:
            self._rounds += [write_json(each.to_json()).encode() for each in record.rounds[known:]]
            self._heading = heading
            self._record = b'%b,"rounds":[%b]}' % (heading[:-1], b",".join(self._rounds))
        return self._record

    def log(self, round_: int, events: Sequence[Event], timed: Container[int]) -> bytes:
        """Return a round's events as JSON. Those whose index is in `timed` get `"timer": true`."""
        if round_ != self._logged_round:
            self._logged_round, self._logged, self._events = round_, 0, bytearray()
        for index, event in enumerate(TableEventView.each(events[self._logged :]), self._logged):
            fields = vars(event) | ({"timer": True} if index in timed else {})
            self._events += b"," + write_json(fields).encode()
        self._logged = len(events)
        return b'{"events":[%b]}' % bytes(self._events[1:])

    def forget_log(self) -> None:
        self._logged, self._events = 0, bytearray()
