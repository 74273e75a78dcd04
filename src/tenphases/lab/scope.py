"""The sizes that an environment's actions and observations must allow for, under given rules."""

from dataclasses import dataclass

from tenphases.engine.card_points import USUAL_POINTS, CardPoints
from tenphases.engine.kinds import Kind
from tenphases.engine.phases import MOST_GROUPS
from tenphases.engine.rules import MOST_PLAYERS, Rules

_USUAL_KINDS = (Kind.SET, Kind.RUN, Kind.COLOR)
_USUAL_GROUPS = 4
# Listed by name, so that adding a `Kind` does not change the observations of existing rules.
_MORE_KINDS = (*_USUAL_KINDS, Kind.COLOR_RUN, Kind.PARITY, Kind.COLOR_PARITY)


@dataclass(frozen=True, slots=True)
class Scope:
    """The sizes that a reinforcement-learning environment's actions and observations allow for.

    The defaults suit most rules. Rules with unusual phases or card points get larger values.
    """

    kinds: tuple[Kind, ...] = _USUAL_KINDS
    groups: int = _USUAL_GROUPS
    """The most groups that one phase may have."""
    choices: int = 0
    """How many phases there are to choose from if they go in any order, and otherwise 0."""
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
