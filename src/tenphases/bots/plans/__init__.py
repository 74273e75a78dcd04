"""The expected turns to collect a phase.

Each shape of phase reduces a hand to a few counts, and solves for a value when it is first
asked for. So there is no table to ship or to load, and a custom phase is served alike.
"""

from functools import lru_cache

from tenphases.bots.plans.mixed import Guess, Needs
from tenphases.bots.plans.piles import Piles
from tenphases.bots.plans.plan import Plan, Terms
from tenphases.bots.plans.run import Run
from tenphases.engine.phases import Phase

__all__ = ["Plan", "Terms", "plan_for"]


@lru_cache(maxsize=256)
def plan_for(phase: Phase, terms: Terms) -> Plan:
    if len(phase.groups) in (len(phase.sets), len(phase.colors)):
        return Piles(phase, terms)
    if len(phase.groups) == 1:
        return Run(phase, terms)
    return (Guess if phase.colors else Needs)(phase, terms)
