"""The kinds of group. All that the package knows of one follows from its line here.

A new kind needs that line and its words, and a file beside `pile.py` if it is of a new shape.
"""

from enum import StrEnum
from typing import Self

from tenphases.engine.kinds.pile import Pile
from tenphases.engine.kinds.run import Run
from tenphases.engine.kinds.shape import Shape, Trait


class Kind(StrEnum):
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
