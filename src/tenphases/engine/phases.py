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
    """One part of a phase, such as a set of 3. The cards laid for it become a `Meld`."""

    kind: Kind
    size: int

    def __str__(self) -> str:
        return f"{self.kind}{self.size}"


@dataclass(frozen=True, repr=False)
class Phase:
    """The groups that a player must lay to open, such as a set of 3 and a run of 4.

    Get one from `Phase.parse`. `str(phase)` is its notation, like `set3+run4`.
    """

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
        """Return the phase written as `text`, like "set3+run4", in any letter case and spacing.

        Groups are joined by "+". Each is a kind (set, run, color, colorrun, parity or colorparity)
        and a size. Raise `Refusal` if the text is unreadable or breaks a limit: 1 to 5 groups of at
        least 2 cards, at most 8 cards in a set, and at most 10 in all.
        """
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
        """The phase's hash, cached because bots look a phase up at every step.

        It is a CRC, since a pickled `hash()` of text would be wrong in another process.
        """
        return crc32(str(self).encode())

    @cached_property
    def size(self) -> int:
        """The number of cards in all the phase's groups."""
        return sum(group.size for group in self.groups)

    @cached_property
    def sizes(self) -> dict[Kind, tuple[int, ...]]:
        """The sizes of the phase's groups by kind, for each kind of group that it has."""
        kinds = dict.fromkeys(group.kind for group in self.groups)
        return {kind: tuple(g.size for g in self.groups if g.kind is kind) for kind in kinds}

    @property
    def sets(self) -> tuple[int, ...]:
        """The size of each of the phase's sets: `(3,)` for `set3+run4`."""
        return self.sizes.get(Kind.SET, ())

    @property
    def runs(self) -> tuple[int, ...]:
        """The size of each of the phase's runs, not counting runs of one colour."""
        return self.sizes.get(Kind.RUN, ())

    @property
    def colors(self) -> tuple[int, ...]:
        """The size of each of the phase's plain colour groups: `(7,)` for `color7`."""
        return self.sizes.get(Kind.COLOR, ())

    @cached_property
    def traits(self) -> frozenset[Trait]:
        """The traits (number, colour, parity) that the cards of any of its groups must share."""
        return frozenset(trait for kind in self.sizes for trait in kind.shape.traits)

    def __str__(self) -> str:
        return "+".join(map(str, self.groups))

    def __repr__(self) -> str:
        return f"Phase.parse({str(self)!r})"


def as_phase(phase: Phase | str) -> Phase:
    """Return the phase that a caller gave as a `Phase` or in the notation."""
    return phase if isinstance(phase, Phase) else Phase.parse(phase)
