"""Phases, and their notation: `set3+run4`."""

import re
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from tenphases.engine.cards import HAND_SIZE
from tenphases.engine.kinds import KINDS, Kind
from tenphases.engine.kinds.shape import Trait
from tenphases.engine.refusals import Refusal, excerpt

MOST_GROUPS = 5
SMALLEST_GROUP = 2

_GROUP = re.compile(f"({'|'.join(Kind)})([0-9]{{1,3}})")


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
        if isinstance(self.groups, str):
            raise TypeError("Phase takes groups. For text, call Phase.parse.")
        phase = excerpt(self)
        if not 1 <= len(self.groups) <= MOST_GROUPS:
            raise Refusal("phase_group_count", phase=phase, most=MOST_GROUPS)
        for group in self.groups:
            if group.size < SMALLEST_GROUP:
                raise Refusal("phase_group_too_small", phase=phase, least=SMALLEST_GROUP)
            if (most := group.kind.shape.largest) < min(group.size, HAND_SIZE):
                raise Refusal(f"phase_{group.kind}_too_large", phase=phase, most=most)
        if self.size > HAND_SIZE:
            raise Refusal("phase_too_large", phase=phase, most=HAND_SIZE)

    @classmethod
    def parse(cls, text: str) -> "Phase":
        packed = "".join(text.lower().split()) if isinstance(text, str) else ""
        groups = []
        for part in packed.replace("colour", "color").split("+"):
            found = _GROUP.fullmatch(part)
            if found is None:
                raise Refusal("unreadable_phase", text=excerpt(text))
            groups.append(Group(KINDS[found[1]], int(found[2])))
        return cls(tuple(groups))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Bots look a phase up at every step. Unlike a text's hash, this one survives pickling."""
        return crc32(str(self).encode())

    @cached_property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @cached_property
    def sizes(self) -> dict[Kind, tuple[int, ...]]:
        """Of its groups, for each kind that it has."""
        kinds = dict.fromkeys(group.kind for group in self.groups)
        return {kind: tuple(g.size for g in self.groups if g.kind is kind) for kind in kinds}

    @property
    def sets(self) -> tuple[int, ...]:
        return self.sizes.get(Kind.SET, ())

    @property
    def runs(self) -> tuple[int, ...]:
        return self.sizes.get(Kind.RUN, ())

    @property
    def colors(self) -> tuple[int, ...]:
        return self.sizes.get(Kind.COLOR, ())

    @cached_property
    def traits(self) -> frozenset[Trait]:
        """Those that the cards of some group must share."""
        return frozenset(trait for kind in self.sizes for trait in kind.shape.traits)

    def __str__(self) -> str:
        return "+".join(map(str, self.groups))

    def __repr__(self) -> str:
        return f"Phase.parse({str(self)!r})"


def as_phase(phase: Phase | str) -> Phase:
    """Return the phase that a caller gave as a `Phase` or in the notation."""
    return phase if isinstance(phase, Phase) else Phase.parse(phase)
