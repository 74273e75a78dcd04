"""The kinds of group: set, run, colour and the rest. Each is defined by one line of `Kind`.

A new kind needs such a line and its words in the language files. If it is neither a `Pile` nor a
`Run`, it also needs a new `Shape`, in a file beside `pile.py`.
"""

from enum import StrEnum
from typing import Self

from tenphases.engine.kinds.pile import Pile
from tenphases.engine.kinds.run import Run
from tenphases.engine.kinds.shape import Shape, Trait


class Kind(StrEnum):
    """A kind of group. Its value is its name in the notation, and its `shape` holds its rules."""

    shape: Shape

    def __new__(cls, name: str, shape: Shape) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.shape = name, shape
        return kind

    SET = "set", Pile(Trait.NUMBER, largest=8)
    RUN = "run", Run()
    COLOR = "color", Pile(Trait.COLOR)
    COLOR_RUN = "colorrun", Run(Trait.COLOR)
    PARITY = "parity", Pile(Trait.PARITY)
    COLOR_PARITY = "colorparity", Pile(Trait.COLOR, Trait.PARITY)


KINDS = {kind.value: kind for kind in Kind}
