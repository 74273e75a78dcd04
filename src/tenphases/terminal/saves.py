"""The terminal's saved games. Each is a JSON game record, in a file of its own."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs

from tenphases.console import harmless
from tenphases.engine.game import Game
from tenphases.engine.record_file import LARGEST_RECORD_BYTES, read_record_bytes
from tenphases.engine.refusals import Refusal
from tenphases.engine.stand_ins import read_stand_ins, stood_in_for, with_stand_ins
from tenphases.terminal.files import replace_file
from tenphases.terminal.occupants import Occupants, occupants_of

_KEYS_WRITTEN_WHEN_USED = ("bots", "head_start", "points", "latecomers")


def saves_folder() -> Path:
    return platformdirs.user_data_path("tenphases", appauthor=False) / "terminal"


def unfinished_games() -> list[Path]:
    """Return the files of the saved games that can be resumed, the most recently played first."""
    played = {}
    for file in saves_folder().glob("*.json"):
        with suppress(OSError):  # a broken link, or a game that another window has just finished
            played[file] = file.stat().st_mtime_ns, file.stem
    return sorted(played, key=played.__getitem__, reverse=True)


@dataclass(slots=True)
class SavedGame:
    game: Game
    file: Path
    notes: dict[str, Any] = field(default_factory=dict)
    """Extra keys of the game's JSON file, which the engine ignores and saving preserves.

    The terminal writes `hints` (hints are allowed), `assisted` (an undo showed a hidden card),
    `stand_ins` (when bots took over people's seats) and `ended` (the players stopped for good). Any
    others are the user's.
    """
    on_disk: bytes | None = None
    """What the file held when this process last read or wrote it."""

    @classmethod
    def new(cls, game: Game, file: Path | None) -> "SavedGame":
        if file and os.path.lexists(file):
            raise Refusal("file_taken", file=harmless(str(file)))
        return cls(game, file or saves_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}.json")

    @classmethod
    def read(cls, file: Path) -> "SavedGame":
        try:
            saved = _head_of(file)
        except FileNotFoundError:
            raise Refusal("no_such_file", file=harmless(str(file))) from None
        except OSError as error:
            raise Refusal("unreadable_file", file=harmless(str(file)), why=error.strerror) from None
        record = read_record_bytes(saved)
        game = Game.from_record(record)
        ours = {*game.to_record(), *_KEYS_WRITTEN_WHEN_USED}
        notes = {key: value for key, value in record.items() if key.strip().lower() not in ours}
        return cls(game, file, notes, saved)

    @property
    def hints(self) -> bool:
        """Whether hints are allowed when several people play. A person alone always has them."""
        return self.notes.get("hints") is True

    @property
    def is_ended(self) -> bool:
        """Whether the players stopped for good before anyone had won."""
        return self.notes.get("ended") is True

    def end(self) -> None:
        self.notes["ended"] = True

    def stand_ins(self, round_: int) -> list[int]:
        """Return the people's seats that a bot had taken over by the end of that round."""
        return stood_in_for(read_stand_ins(self.notes), round_)

    def set_stand_in(self, seat: int, stands_in: bool) -> None:
        """Have a bot take over a person's seat from now on, or give it back."""
        round_ = self.game.round
        if (seat in (seats := self.stand_ins(round_))) != stands_in:
            changed = [*{*seats} ^ {seat}]
            self.notes["stand_ins"] = with_stand_ins(read_stand_ins(self.notes), round_, changed)

    def occupants(self) -> Occupants:
        return occupants_of(self.game, self.stand_ins)

    def save(self) -> None:
        """Write the game to its file atomically, or raise `OSError`.

        If another process has changed the file, write to a new one beside it instead.
        """
        written = f"{json.dumps(self.game.to_record() | self.notes, indent=1)}\n".encode()
        self.file.parent.mkdir(parents=True, exist_ok=True)
        new_mode = 0o666
        if self.file.is_file() and _head_of(self.file) != self.on_disk:
            # Another window is playing this game too. Both lines of play are kept.
            new_mode, self.file = self.file.stat().st_mode & 0o666, _free_name(self.file)
        replace_file(self.file, written, new_mode)
        self.on_disk = written

    def put_away(self) -> None:
        """Move a finished game's file to the folder `finished`, where `--resume` does not look.

        A file outside the saves folder, which the player chose, stays where it is.
        """
        if self.file.parent != saves_folder():
            return
        with suppress(OSError):
            (finished := saves_folder() / "finished").mkdir(exist_ok=True)
            place = _free_name(finished / self.file.name)
            if self.file.is_symlink():  # a relative link would lead nowhere from there
                place.symlink_to(self.file.resolve())
                self.file.unlink()
            else:
                self.file.rename(place)
            self.file = place


def _head_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(LARGEST_RECORD_BYTES + 1)


def _free_name(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}-{n}") if n > 1 else file for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
