"""A pad while a host has it open. Nothing on it depends on the time."""

from collections.abc import Iterable
from dataclasses import replace

from tenphases.rooms.live import LiveRoom, Watcher
from tenphases.rooms.pads.pad import KEEPER, Pad
from tenphases.rooms.pads.views import readers_view


class LivePad(LiveRoom[Pad]):
    room_type = Pad

    def refresh(self, pad: Pad, watchers: Iterable[Watcher], now: float) -> bool:
        if pad.version == self.version:
            return False
        view = readers_view(self.code, pad)
        self._for_readers = self._encode(view)
        self._for_keeper = self._encode(replace(view, keeper=True))
        self.version, self.holders = pad.version, {pad.token_hashes[KEEPER]: KEEPER}
        self.circle = pad.circle
        return True

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """A keeper who has handed the pad on becomes a reader like any other."""
        return self._for_keeper if token_hash in self.holders else self._for_readers
