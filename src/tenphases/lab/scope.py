"""How much the environment must make room for. It grows only for rules that need it."""

from dataclasses import dataclass

from tenphases.engine.card_points import USUAL_POINTS, CardPoints
from tenphases.engine.kinds import Kind
from tenphases.engine.phases import MOST_GROUPS
from tenphases.engine.rules import MOST_PLAYERS, Rules

_USUAL_KINDS = (Kind.SET, Kind.RUN, Kind.COLOR)
_USUAL_GROUPS = 4
# Spelled out, so that a further kind leaves these tables' observations as they are.
_MORE_KINDS = (*_USUAL_KINDS, Kind.COLOR_RUN, Kind.PARITY, Kind.COLOR_PARITY)


@dataclass(frozen=True, slots=True)
class Scope:
    kinds: tuple[Kind, ...] = _USUAL_KINDS
    groups: int = _USUAL_GROUPS
    """In one phase."""
    choices: int = 0
    """The phases to choose from, where they go in any order."""
    card_points: CardPoints = USUAL_POINTS

    @classmethod
    def of(cls, rules: Rules) -> "Scope":
        used = {kind for phase in rules.phases for kind in phase.sizes}
        kinds = next(each for each in (_USUAL_KINDS, _MORE_KINDS, (*Kind,)) if used <= {*each})
        are_many = any(len(phase.groups) > _USUAL_GROUPS for phase in rules.phases)
        choices = len(rules.phases) * rules.in_any_order
        return cls(kinds, MOST_GROUPS if are_many else _USUAL_GROUPS, choices, rules.card_points)

    @property
    def melds(self) -> int:
        return MOST_PLAYERS * self.groups

    @property
    def has_more_kinds(self) -> bool:
        return self.kinds != _USUAL_KINDS
