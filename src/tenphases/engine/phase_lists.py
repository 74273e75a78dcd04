"""The ready-made lists of phases, and a maker of random lists."""

from random import Random

from tenphases.engine.phases import Phase


def _phases(text: str) -> tuple[Phase, ...]:
    return tuple(map(Phase.parse, text.split()))


STANDARD = _phases(
    "set3+set3 set3+run4 set4+run4 run7 run8 run9 set4+set4 color7 set5+set2 set5+set3"
)
PHASE_LISTS = {
    "gentle": _phases("set2+set2 color4 run4 set3+set2 color5"),
    "first_five": STANDARD[:5],
    "odd": STANDARD[::2],
    "even": STANDARD[1::2],
    "rainbow": _phases(
        "color6 parity8 colorrun3+set2 color4+color4 colorparity5 colorrun4 parity6+set3 colorrun5"
    ),
    "standard": STANDARD,
    "carousel": _phases(
        "set3+set3+set3 set2+set2+set2+set2 set5+run4 run3+set3+set3 run6+set3 run4+run4 "
        "color4+run4 colorrun5 color8 color9"
    ),
    "summit": _phases(
        "set2+set2+set2+set2 color6 run4+set4 run8 color7 run9 set4+set4 colorrun4+set3 "
        "set5+set3 set5+colorrun3"
    ),
    "marathon": _phases(
        "set2+set2+set2+set2+set2 parity10 run10 color5+color5 set4+run6 colorrun6 colorparity7 "
        "colorrun4+set4 set4+set4+set2 set5+set5"
    ),
}

# Chosen to be about as hard as the standard ten, and listed roughly from easy to hard.
_RANDOM_POOL = _phases(
    "set2+set2+set2 run3+run3 set2+run5 set3+run4 set3+color4 set3+set3 run4+color4 set3+run5 "
    "set2+set2+run4 run7 color6 run4+run4 set4+set2 set2+set2+set2+set2 set4+run4 set4+color4 "
    "run8 set3+run6 set4+set3 color7 set4+run5 run9 set3+set3+set2 set5+set2 set5+run4 "
    "set3+set3+set3 set4+set4 set5+set3"
)


def random_phases(rng: Random) -> tuple[Phase, ...]:
    """Return ten different phases picked at random, ordered roughly from easy to hard."""
    return tuple(sorted(rng.sample(_RANDOM_POOL, len(STANDARD)), key=_RANDOM_POOL.index))
