"""An open pad: what its keeper and its readers are shown."""

from collections.abc import Iterable

from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.circles.game_display import GameDisplay
from tenphases.rooms.circles.seating import Power
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.views import OwnPadPart, pad_part


class PadDisplay(GameDisplay[Pad]):
    room_type = Pad

    _shared = b""

    def refresh(self, pad: Pad, watching: Iterable[Sighting], now: float) -> bool:
        shown = self._shared, self._powers
        if self._note_people(pad, now):
            self._shared = self._encode(pad_part(pad, self._circle, now))[1:-1]
        self.wake_at = self.presence.update(watching, now)
        return shown != (self._shared, self._powers)

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """Return the pad. Any token may read it, as a keeper who has handed it on does."""
        self._check_not_hidden(token_hash)
        powers = self._powers.get(token_hash or "", [])
        own = self._encode(OwnPadPart(Power.HOST in powers, powers))
        return b"{%b,%b" % (self._shared, own[1:])
