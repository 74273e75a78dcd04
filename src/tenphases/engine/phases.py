"""Phases, written like `set3+run4`, and the ready lists of them."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random

from tenphases.engine.cards import HAND_SIZE
from tenphases.engine.refusals import Refusal, excerpt

MOST_GROUPS = 4
SMALLEST_GROUP = 2
LARGEST_SET = 8

_GROUP = re.compile(r"(set|run|colou?r)([0-9]{1,3})")


class Kind(StrEnum):
    SET = "set"
    RUN = "run"
    COLOR = "color"


@dataclass(frozen=True, slots=True)
class Group:
    """What one part of a phase asks for. Laid on the table, it becomes a `Meld`."""

    kind: Kind
    size: int

    def __str__(self) -> str:
        return f"{self.kind}{self.size}"


@dataclass(frozen=True, repr=False)
class Phase:
    groups: tuple[Group, ...]

    def __post_init__(self) -> None:
        phase = excerpt(self)
        if not 1 <= len(self.groups) <= MOST_GROUPS:
            raise Refusal("phase_group_count", phase=phase, most=MOST_GROUPS)
        if any(group.size < SMALLEST_GROUP for group in self.groups):
            raise Refusal("phase_group_too_small", phase=phase, least=SMALLEST_GROUP)
        if any(size > LARGEST_SET for size in self.sets):
            raise Refusal("phase_set_too_large", phase=phase, most=LARGEST_SET)
        if self.size > HAND_SIZE:
            raise Refusal("phase_too_large", phase=phase, most=HAND_SIZE)

    @classmethod
    def parse(cls, text: str) -> "Phase":
        parts = "".join(text.lower().split()).split("+") if isinstance(text, str) else [""]
        groups = []
        for part in parts:
            found = _GROUP.fullmatch(part)
            if found is None:
                raise Refusal("unreadable_phase", text=excerpt(text))
            groups.append(Group(Kind(found[1].replace("colour", "color")), int(found[2])))
        return cls(tuple(groups))

    @cached_property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @cached_property
    def sets(self) -> tuple[int, ...]:
        return self._sizes(Kind.SET)

    @cached_property
    def runs(self) -> tuple[int, ...]:
        return self._sizes(Kind.RUN)

    @cached_property
    def colors(self) -> tuple[int, ...]:
        return self._sizes(Kind.COLOR)

    @cached_property
    def rest(self) -> "Phase | None":
        """The phase without its first group."""
        return Phase(self.groups[1:]) if len(self.groups) > 1 else None

    def _sizes(self, kind: Kind) -> tuple[int, ...]:
        return tuple(group.size for group in self.groups if group.kind is kind)

    def __str__(self) -> str:
        return "+".join(map(str, self.groups))

    def __repr__(self) -> str:
        return f"Phase.parse({str(self)!r})"


def _phases(text: str) -> tuple[Phase, ...]:
    return tuple(map(Phase.parse, text.split()))


STANDARD = _phases(
    "set3+set3 set3+run4 set4+run4 run7 run8 run9 set4+set4 color7 set5+set2 set5+set3"
)
PHASE_LISTS = {"standard": STANDARD, "first_five": STANDARD[:5], "even": STANDARD[1::2]}

# Chosen to be about as hard as the standard ten, and listed roughly from easy to hard.
_RANDOM_POOL = _phases(
    "set2+set2+set2 run3+run3 set2+run5 set3+run4 set3+color4 set3+set3 run4+color4 set3+run5 "
    "set2+set2+run4 run7 color6 run4+run4 set4+set2 set2+set2+set2+set2 set4+run4 set4+color4 "
    "run8 set3+run6 set4+set3 color7 set4+run5 run9 set3+set3+set2 set5+set2 set5+run4 "
    "set3+set3+set3 set4+set4 set5+set3"
)


def random_phases(rng: Random) -> tuple[Phase, ...]:
    """Ten different phases that grow harder."""
    return tuple(sorted(rng.sample(_RANDOM_POOL, len(STANDARD)), key=_RANDOM_POOL.index))
