"""The eight promises hold, whatever honest and hostile phones do and whenever the backend fails.

1. A token that has lost its person opens nothing of theirs, and what it began dies with it.
2. Nobody's word shows a hand that was dealt before it, and that they could not see themselves.
3. Nothing that harms others is final for 30 days.
4. A link, a name or a new game makes nobody the founder, or the owner of another's game.
5. Leaving erases no result, and a game that bots played for a person is not in their tally.
6. Everyone concerned is told who let whom in, who left, and who removed whom.
7. Nobody is stuck: what a page offers is accepted, and no limit is for life.
8. A request that is repeated or cut short leaves nothing half done or done twice.

Each seed's run is the same every time. For a longer search, set TENPHASES_PROMISES_SEEDS to the
number of seeds, and add `-s` to see how often each operation was accepted.
"""

import os
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tenphases.rooms.base.declaration import Cost
from tenphases.rooms.operations import OPERATIONS
from tests.rooms.promises import (  # noqa: F401  (each declares its steps)
    circle_steps,
    latecomer_steps,
    making_steps,
    moving_steps,
    pad_steps,
    scenes,
    table_steps,
    time_steps,
)
from tests.rooms.promises.choices import NothingToTry
from tests.rooms.promises.steps import STEPS
from tests.rooms.promises.world import World

SEEDS = int(os.environ.get("TENPHASES_PROMISES_SEEDS", 2))
SPARE_SEEDS = 3
"""These are run only while an operation or a deep state has not been reached."""
SETTINGS = settings(
    max_examples=12,
    stateful_step_count=80,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=[*HealthCheck],
)
TOPICS = {
    "new games": 3,
    "lobbies": 8,
    "playing": 9,
    "latecomers": 4,
    "pads": 2.5,
    "circles": 2,
    "phones": 5,
    "harms": 3,
    "undoing": 4,
    "time": 2.5,
    "scenes": 3,
}
"""How often each comes up, when there is something to try."""
WEIGHTS = {
    step: TOPICS[topic] * weight / sum(steps.values())
    for topic, steps in STEPS.items()
    for step, weight in steps.items()
}
UNTRIED = 0.8
"""What is added to a step's weight until it has happened in this circle."""
FIRST_ROOMS = ["make_circle"] * 5 + ["make_table"] * 3 + ["make_pad"] * 2
FIRST_ROOMS += ["make_solo_table", "make_screen_table"]
OPENING_STEPS = [
    *[circle_steps.add_member] * 4,
    making_steps.make_circle_table,
    *[table_steps.add_seat] * 2,
]
"""These give a new circle enough people for the other steps to be about."""
DEEP_STATES = [
    *("a later round", "a handover", "a hidden hand", "a taking back", "a win in a tally"),
    *("a crash", "a full disk", "an erased game"),
    *("a seat taken from a bot", "an undone leaving", "a tie-break"),
]


class Circles(RuleBasedStateMachine):
    """Follows one circle. A step's choices come from a seed, since they depend on what exists."""

    def __init__(self, reached, refused):
        super().__init__()
        self.world, self.reached, self.refused = None, reached, refused

    @initialize(chance=st.integers(0, 2**32))
    def begin(self, chance):
        self.world, self.untried = World(chance), {*WEIGHTS}
        self.world.reached, self.world.refused = self.reached, self.refused

    @rule(chance=st.integers(0, 255))
    def something_happens(self, chance):
        world = self.world
        world.random.seed(world.random.random() + chance)
        mishap = world.pick([None, None, None, "repeat", "crash", "full"])
        weights = [w + UNTRIED * (step in self.untried) for step, w in WEIGHTS.items()]
        for step in world.random.choices([*WEIGHTS], weights, k=50):
            world.mishap = mishap
            with suppress(NothingToTry):
                step(world)
                self.untried.discard(step)
                return

    @invariant()
    def the_promises_hold(self):
        world = self.world
        if world.people is None:  # at first, or when everything has been erased
            making_steps.found_circle(world, world.pick(FIRST_ROOMS))
            for step in OPENING_STEPS:
                with suppress(NothingToTry):
                    step(world), world.follow()
        world.check()

    def teardown(self):
        if self.world:
            note("\n".join(self.world.log))


@pytest.mark.timeout(300 * SEEDS)
def test_the_promises_hold_through_every_operation_on_a_room():
    reached, refused = Counter(), Counter()
    on_rooms = [o.name for o in OPERATIONS.values() if o.room_type or o.cost is Cost.NEW_ROOM]
    for number in range(SEEDS + SPARE_SEEDS):
        machine = seed(number)(lambda: Circles(reached, refused))
        run_state_machine_as_test(machine, settings=SETTINGS)
        missed = [name for name in (*on_rooms, *DEEP_STATES) if not reached[name]]
        if number + 1 >= SEEDS and not missed:
            break
    print(*[f"{name}: {n}, refused {refused[name]}" for name, n in reached.most_common()], sep="\n")
    assert missed == []
