"""Asking a person for a move: showing their hand and numbered moves, and reading their answer."""

from collections.abc import Sequence

from tenphases.coach.hints import hint
from tenphases.engine.moves import Choose, Move
from tenphases.engine.view import View
from tenphases.terminal import doubts, table
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.rulebook import show_rules
from tenphases.terminal.screen import Screen
from tenphases.terminal.typed import read_move

_HELP = ("draw", "take", "open", "open_cards", "hit", "discard", "skip")
_HELP_COMMANDS = ("undo", "hint", "sort", "score", "history", "rules")


class Asking:
    """The prompt of one person. It remembers how they sort their hand, and their latest hint."""

    def __init__(
        self, screen: Screen, keyboard: Keyboard, more_commands: Sequence[str] = ()
    ) -> None:
        self.screen, self.keyboard = screen, keyboard
        self._commands = (*_HELP_COMMANDS, *more_commands, "quit")
        self._by_color = False
        self._hint: tuple[View, Move] | None = None

    def show(self, view: View) -> None:
        """Print the card just drawn, if any, the hand, and the numbered legal moves."""
        if view.events[-1].kind == "draw":
            self.screen.say("terminal.drawn", card=view.drawn)
        table.show_hand(self.screen, view, self._by_color)
        table.show_moves(self.screen, view, self._listed(view))

    def meant(self, line: str, view: View) -> Move | None:
        """Return the move that a typed line means, or None if the person backs out when asked.

        The person is asked about an ambiguous number or a discarded Wild, unless input is piped or
        the move is the one just hinted. Raise `IllegalMove` if the line is not understood.
        """
        listed, advised = self._listed(view), self._advised(view)
        if not self.keyboard.is_live:
            return read_move(line, view, listed)
        readings = doubts.readings(line, view, listed)
        if readings and not doubts.names_listed(line, listed, advised):
            return doubts.ask_which(self.screen, self.keyboard, view, readings)
        move = read_move(line, view, listed)
        if move != advised and doubts.wastes_wild(move, view):
            return move if doubts.confirm_wild(self.screen, self.keyboard) else None
        return move

    def answer(self, command: str, view: View) -> None:
        """Carry out `rules`, `sort`, `hint` or `help`. For `quit`, raise `EOFError`."""
        screen = self.screen
        match command:
            case "quit":
                raise EOFError
            case "rules":
                show_rules(screen, view.rules)
            case "sort":
                self._by_color ^= True
                screen.say(f"terminal.by_{'color' if self._by_color else 'number'}")
                self.show(view)
            case "hint":
                self._give_hint(view)
            case "help":
                screen.say("help.numbers")
                for key in (*["choose"] * view.rules.in_any_order, *_HELP, *self._commands):
                    screen.line(screen.words(f"help.{key}"), indent=2)
                screen.say("help.cards")

    def _advised(self, view: View) -> Move | None:
        return self._hint[1] if self._hint and self._hint[0] == view else None

    def _listed(self, view: View) -> list[Move]:
        return table.listed_moves(view, self._by_color, self._advised(view))

    def _give_hint(self, view: View) -> None:
        screen, advice, before = self.screen, hint(view), self._listed(view)
        self._hint = view, (move := advice.move)
        listed = self._listed(view)
        if listed != before:
            table.show_moves(screen, view, listed)
        number = move.phase if isinstance(move, Choose) else listed.index(move) + 1
        screen.say(f"hint.{advice.code}", **advice.details)
        screen.say("terminal.hint_move", move=table.spoken(screen, view, move), number=number)
