"""The commands `join`, `leave` and `return`, which change who plays in `tenphases play`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from tenphases.engine.game import Game
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.standings import Standing
from tenphases.rooms.tables.undo import UndoableGame
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.occupants import Occupants, Presence
from tenphases.terminal.saves import SavedGame
from tenphases.terminal.screen import Screen
from tenphases.terminal.start import free_name, level_named
from tenphases.terminal.story import standing_in_words
from tenphases.terminal.vocabulary import is_number, meaning_of, seat_named, tokens, words

_LONGEST_NUMBER = 9


class ComingAndGoing:
    """The dialogues that add, remove or bring back a player. A bad change raises `Refusal`."""

    def __init__(
        self, screen: Screen, keyboard: Keyboard, played: UndoableGame, saved: SavedGame
    ) -> None:
        self.screen, self.keyboard, self.played, self.saved = screen, keyboard, played, saved

    def run(self, command: str, line: str) -> None:
        """Carry out the command that begins the line. The rest of the line names a player."""
        named = " ".join(re.sub(r"^[\W_]*[^\W_]+[\s:,]*", "", line).split())
        {"join": self._join, "leave": self._leave, "return": self._return}[command](named)

    @property
    def _game(self) -> Game:
        return self.played.game

    @property
    def _occupants(self) -> Occupants:
        return self.saved.occupants()

    def _join(self, named: str) -> None:
        self._refuse_in_tie_break()
        self._game.copy().add_player("?")  # refuse a full table before asking anything
        if not (named := named or " ".join(self._ask("terminal.who_joins").split())):
            return
        for each in self._occupants:
            if tokens(each.player.name) == tokens(named) and not (each.is_person or each.bot):
                raise Refusal("has_a_seat", name=each.player.name)
        level = level_named(named)
        name = free_name(self.screen, named, level, self._game.players)
        self._game.copy().add_player(name)
        if start := self._agreed_start(name):
            self.played.change(lambda game: game.add_player(name, *start, bot=level))

    def _agreed_start(self, name: str) -> tuple[int, int] | None:
        """Ask on what phase and points a player who joins mid-game starts.

        Offer those of the last-placed player. Return the number of phases that count as completed
        and the points, or None if the answer is no.
        """
        rules, offered = self._game.rules, self._game.race.last_placed
        changeable = ["phase"] * bool(rules.most_head_start) + ["points"] * rules.scored
        self.screen.say(
            "terminal.offer", name=name, standing=standing_in_words(self.screen, rules, offered)
        )
        while True:
            answer = self._ask("_".join(["terminal.agree", *changeable]), last=len(rules.phases))
            if meaning_of("".join(tokens(answer)), ["no", "quit", "undo"]):
                return None
            with suppress(Refusal):
                phase, points = _changed(offered, changeable, answer)
                self._game.copy().add_player(name, phase - 1, points)
                return phase - 1, points
            self.screen.say("terminal.no_such_start", text=excerpt(answer))

    def _leave(self, named: str) -> None:
        occupants = self._occupants
        staying = [seat for seat, each in enumerate(occupants) if each.presence.stays]
        seat = self._seat(named, staying) if named else self._game.turn
        leaver, choices = occupants[seat], dict[str, Callable[[], None]]()
        with suppress(Refusal):  # only one player would be left
            self._game.copy().set_playing(seat, False)
            choices["go_on"] = lambda: self._set_playing(seat, False)
        is_needed = not choices
        if leaver.is_person:
            choices["bot"] = lambda: self.saved.set_stand_in(seat, True)
        if is_needed or not any(each.is_person for each in occupants if each is not leaver):
            choices["end"] = self.saved.end
        name = leaver.player.name
        self.screen.say("terminal.one_left" if is_needed else "terminal.how_to_leave", name=name)
        for number, choice in enumerate(choices, 1):
            text = self.screen.words(f"terminal.leave.{choice}", name=name)
            self.screen.line(f"{number}) {text}", indent=2)
        numbered = {str(number): act for number, act in enumerate(choices.values(), 1)}
        if chosen := numbered.get("".join(tokens(self.keyboard.ask("? ")))):
            chosen()

    def _return(self, named: str) -> None:
        occupants = self._occupants
        gone = [
            seat
            for seat, each in enumerate(occupants)
            if each.has_stand_in or not each.presence.stays
        ]
        if not gone:
            raise Refusal("nobody_has_left")
        seat = gone[0] if len(gone) == 1 and not named else self._seat(named, gone)
        if occupants[seat].presence is Presence.ABSENT:
            self._refuse_in_tie_break()
        self._set_playing(seat, True)
        self.saved.set_stand_in(seat, False)

    def _seat(self, named: str, among: Sequence[int]) -> int:
        names = self._game.players
        seat = seat_named(named, names)
        if seat is None or seat not in among:
            raise Refusal("name_one_of", names=[names[each] for each in among])
        return seat

    def _set_playing(self, seat: int, playing: bool) -> None:
        self.played.change(lambda game: game.set_playing(seat, playing))

    def _refuse_in_tie_break(self) -> None:
        if self._game.race.tied:
            raise Refusal("tie_break_is_closed")

    def _ask(self, key: str, **arguments: object) -> str:
        self.screen.say(key, **arguments)
        return self.keyboard.ask("? ")


def _changed(offered: Standing, changeable: Sequence[str], answer: str) -> tuple[int, int]:
    """Return the offered phase and points as changed by an answer like `4 60` or `60 points`.

    Raise `Refusal` if the answer is not understood, or changes a field that is not `changeable`.
    """
    start, typed = {"phase": offered.phase, "points": offered.points}, tokens(answer)
    if not answer.strip() or meaning_of("".join(typed), ["yes"]):
        return offered.phase, offered.points
    numbers = [int(word) for word in typed if is_number(word) and len(word) <= _LONGEST_NUMBER]
    labels = [label for word in typed for label in start if word in words(f"{label}_label")]
    others = [word for word in typed if word in words("filler") - words("phase_label")]
    fields = labels or changeable[: len(numbers)]
    is_all_read = len(numbers + labels + others) == len(typed) and "-" not in answer
    if not (is_all_read and 0 < len(numbers) == len(fields) and {*fields} <= {*changeable}):
        raise Refusal("not_understood", text=excerpt(answer))
    start |= zip(fields, numbers, strict=True)
    return start["phase"], start["points"]
