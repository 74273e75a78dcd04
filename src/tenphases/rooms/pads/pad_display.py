"""The JSON view of a loaded score pad, for its scorekeeper and for those who only read it."""

from collections.abc import Iterable, Sequence

from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.circles.game_display import GameDisplay
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.views import OwnPadPart, RoundFacts, pad_part, round_facts


class PadDisplay(GameDisplay[Pad]):
    room_type = Pad

    _shared = b""
    _rounds: Sequence[tuple[RoundFacts, bytes]] = ()
    """A cache of each round's facts and JSON, since most rounds of a long pad do not change."""

    def refresh(self, pad: Pad, watching: Iterable[Sighting], now: float) -> bool:
        shown = self._shared, self._powers
        if self._note_people(pad, now):
            self._encode_rounds(pad)
            rest = self._encode(pad_part(pad, self._circle, now))[1:-1]
            self._shared = b'%b,"rounds":[%b]' % (rest, b",".join([j for _, j in self._rounds]))
        self.wake_at = self.presence.update(watching, now)
        return shown != (self._shared, self._powers)

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """Return the pad's view as JSON. Any token may read it, even a former scorekeeper's."""
        self._check_not_hidden(token_hash)
        powers = self._powers.get(token_hash or "", [])
        own = self._encode(OwnPadPart(Power.HOST in powers, powers))
        return b"{%b,%b" % (self._shared, own[1:])

    def _encode_rounds(self, pad: Pad) -> None:
        known = dict(enumerate(self._rounds))
        self._rounds = [
            known[n] if n in known and known[n][0] == facts else (facts, self._encode(facts.view()))
            for n, facts in enumerate(round_facts(pad))
        ]
