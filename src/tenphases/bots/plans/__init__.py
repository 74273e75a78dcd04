"""Plans: solvers for the expected turns that a hand needs to collect a phase.

Each plan reduces a hand to a few counts, and works out the turns for those counts when first asked.
So there is no table to ship or to load, and custom phases work like the standard ones.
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
    """Return the solver for the turns needed to collect this phase, or None if it has none.

    `terms` are the solver's assumptions, such as how often a discard is useful. A phase has no
    solver if a hand cannot be reduced to a few counts for it. Simulate it with a `Forecast` then.
    """
    kind, *others = phase.sizes
    # With two traits, few cards fit a group, so a `Forecast`, which counts cards, does better.
    if not others and not kind.shape.rises and len(kind.shape.traits) == 1:
        return Piles(phase, terms)
    if not has_listed_aims(phase):
        return None
    return (Run if len(phase.groups) == 1 else Mixed)(phase, terms)
