"""The expected turns to collect a phase.

Each shape of phase reduces a hand to a few counts, and solves for a value when it is first
asked for. So there is no table to ship or to load, and a custom phase is served alike.
"""

from functools import lru_cache

from tenphases.bots.aims import has_listed_aims
from tenphases.bots.plans.mixed import Mixed
from tenphases.bots.plans.piles import Piles
from tenphases.bots.plans.plan import Plan, Terms
from tenphases.bots.plans.run import Run
from tenphases.engine.phases import Phase

__all__ = ["Plan", "Terms", "plan_for"]


@lru_cache(maxsize=256)
def plan_for(phase: Phase, terms: Terms) -> Plan | None:
    """None where no few counts describe a hand. A `Forecast` serves there."""
    kind, *others = phase.sizes
    # With few copies of each card, it pays more to count those that are gone.
    if not others and not kind.shape.rises and len(kind.shape.traits) == 1:
        return Piles(phase, terms)
    if not has_listed_aims(phase):
        return None
    return (Run if len(phase.groups) == 1 else Mixed)(phase, terms)
