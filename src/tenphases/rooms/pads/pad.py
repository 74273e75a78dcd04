"""A score pad as the sum of its entries: its players, and the rounds entered so far."""

from collections.abc import Sequence

from tenphases.engine.rules import Rules
from tenphases.engine.standings import Race, Standing
from tenphases.rooms.entries import SHARED_ENTRIES, Entry
from tenphases.rooms.pads.entries import (
    PAD_ENTRIES,
    PadMade,
    PlayerAdded,
    PlayerRenamed,
    PlayingChanged,
    RoundEntered,
    RoundRemoved,
)
from tenphases.rooms.pads.scoring import PadRound, Progress, count_rounds
from tenphases.rooms.room import Caller, Room, by_kind

KEEPER = 0


class Pad(Room):
    kind = PadMade.kind
    entry_types = by_kind(*SHARED_ENTRIES, *PAD_ENTRIES)
    rules: Rules

    def __init__(self) -> None:
        super().__init__()
        self.players: list[str] = []
        self.founders = 0
        """How many played from the first round."""
        self.left: set[int] = set()
        self.rounds: list[PadRound] = []
        self._starts: list[Standing] = []

    @property
    def index_status(self) -> str:
        return self.kind

    @property
    def names(self) -> list[str]:
        return self.players

    @property
    def is_over(self) -> bool:
        """A pad that has a winner may still be corrected."""
        return self.rematch is not None

    def progress(self, rounds: Sequence[PadRound] | None = None) -> Progress:
        start = Race(self.rules, tuple(self._starts))
        return count_rounds(start, self.rounds if rounds is None else rounds)

    def rematch_entries(self, caller: Caller) -> list[Entry]:
        return [PadMade(self.rules, tuple(self.players), self.token_hashes[self.holder_of(caller)])]

    def _apply(self, entry: Entry) -> None:
        match entry:
            case PadMade(rules, players, token_hash):
                self.rules, self.players, self.founders = rules, list(players), len(players)
                self.token_hashes[KEEPER] = token_hash
                self._starts = [Standing.start(rules)] * len(players)
            case RoundEntered(number, results, first, out):
                self.rounds[number - 1 : number] = [PadRound(results, first, out)]
            case RoundRemoved(number):
                del self.rounds[number - 1]
            case PlayerAdded(name, phase, points):
                self.players.append(name)
                self._starts.append(Standing.start(self.rules, phase, points))
            case PlayerRenamed(seat, name):
                self.players[seat] = name
            case PlayingChanged(seat, playing):
                self.left = self.left - {seat} if playing else self.left | {seat}
            case _:
                super()._apply(entry)
