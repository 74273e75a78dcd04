"""The questions asked at an interactive terminal before a move that may be a typing mistake."""

from collections.abc import Sequence

from tenphases.engine.cards import WILD
from tenphases.engine.moves import LONGEST_MOVE_TEXT, Discard, Hit, Move, Take
from tenphases.engine.view import Stage, View
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.screen import Screen
from tenphases.terminal.table import spoken
from tenphases.terminal.vocabulary import is_number, meaning_of, tokens


def readings(line: str, view: View, listed: Sequence[Move]) -> list[Move]:
    """Return the moves that a typed number may mean, or an empty list if it is not ambiguous.

    For example, `7` may mean the seventh move of the menu `listed`, or a take, hit or discard of a
    card numbered 7. The menu's move comes first in the result.
    """
    typed = tokens(line[:LONGEST_MOVE_TEXT])
    if len(typed) != 1 or not is_number(typed[0]) or ")" in line or view.stage is Stage.CHOOSE:
        return []
    number = int(typed[0])

    def is_named(move: Move) -> bool:
        if isinstance(move, Take):
            return view.discards[-1].number == number
        return isinstance(move, Discard | Hit) and move.card.number == number

    by_place = [*listed[number - 1 : number]]
    by_card = [move for move in listed if number and is_named(move) and move not in by_place]
    return by_place + by_card if by_card else []


def names_listed(line: str, listed: Sequence[Move], move: Move | None) -> bool:
    """Return whether the line is just the number under which `move` is listed."""
    return move in listed and tokens(line) == [str(listed.index(move) + 1)]


def ask_which(screen: Screen, keyboard: Keyboard, view: View, moves: Sequence[Move]) -> Move | None:
    screen.say("terminal.which_meant")
    for number, move in enumerate(moves, 1):
        screen.line(f"{number}) {spoken(screen, view, move)}", indent=2)
    answer = "".join(tokens(keyboard.ask("? ")))
    return {str(number): move for number, move in enumerate(moves, 1)}.get(answer)


def wastes_wild(move: Move, view: View) -> bool:
    is_free_choice = move in view.legal and any(card is not WILD for card in view.hand)
    return move == Discard(WILD) and is_free_choice


def confirm_wild(screen: Screen, keyboard: Keyboard) -> bool:
    screen.say("terminal.discard_wild")
    return meaning_of("".join(tokens(keyboard.ask("? "))), ["yes"]) is not None
