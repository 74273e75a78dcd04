"""The actions of the reinforcement-learning environments: a number for each move.

Giving every possible hit (each card on each end of each group) its own number would take over a
thousand actions. So one action chooses the card to hit. Only if that card fits in several places
does a second action choose the place.
"""

from collections.abc import Iterable

from tenphases.engine.cards import FACES, SKIP
from tenphases.engine.moves import Choose, Discard, End, Hit, Move, Open, Skip, Take
from tenphases.engine.rules import MOST_PLAYERS
from tenphases.engine.view import View
from tenphases.lab.scope import Scope

_CARDS = [card for card in FACES if card is not SKIP]


def actions_for(scope: Scope) -> tuple[str, ...]:
    """Return the name of each action of the learning environment, such as "draw", by its number.

    `scope` says how many groups on the table, and how many phases to choose from, need actions. Any
    actions beyond the default ones come last.
    """
    return (
        "draw",
        "take",
        "open",
        *(f"discard {card}" for card in _CARDS),
        *(f"skip +{seats}" for seats in range(1, MOST_PLAYERS)),
        *(f"hit {card}" for card in _CARDS),
        *(f"onto {meld}{end}" for meld in range(scope.melds) for end in ("", " high")),
        *(f"choose {place}" for place in range(1, scope.choices + 1)),
    )


ACTIONS = actions_for(Scope())

_DRAW, _TAKE, _OPEN, _DISCARD, _SKIP, _HIT, _ONTO = map(
    ACTIONS.index, ("draw", "take", "open", "discard R1", "skip +1", "hit R1", "onto 0")
)

Choices = dict[int, list[Move]]
"""A map from the number of each legal action to the moves that it may stand for.

That is one move, except for the action of hitting a card that fits in several places.
"""


def choices_of(view: View, actions: tuple[str, ...]) -> Choices:
    """Return a map from the number of each legal action to the moves that it may stand for.

    `actions` holds the name of every action of the learning environment, indexed by its number.
    """
    choices: Choices = {}
    for move in view.legal:
        if type(move) is Discard:
            choices[_DISCARD + move.card.index] = [move]
        elif type(move) is Hit:
            choices.setdefault(_HIT + move.card.index, []).append(move)
        elif type(move) is Skip:
            choices[_SKIP + (move.target - view.turn) % len(view.players) - 1] = [move]
        elif type(move) is Choose:
            choices[actions.index(str(move))] = [move]
        else:
            choices[_OPEN if type(move) is Open else _TAKE if type(move) is Take else _DRAW] = [
                move
            ]
    return choices


def places_of(hits: Iterable[Hit]) -> Choices:
    """Return a map from action number to hit, for choosing where to lay a card.

    `hits` are the legal hits of one card. An agent first names the card, and then takes one of
    these actions to name the group and the end on which it goes.
    """
    return {_ONTO + 2 * hit.meld + (hit.end is End.HIGH): [hit] for hit in hits}
