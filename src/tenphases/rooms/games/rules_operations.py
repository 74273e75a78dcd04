"""API operations that need no table or other stored state.

They describe the server, and check rules, phases and hands.
"""

from dataclasses import dataclass, field
from typing import Any

from tenphases.bots import LEVELS
from tenphases.coach.nearest import nearest_slots
from tenphases.engine.cards import FACES
from tenphases.engine.phase_lists import PHASE_LISTS, random_phases
from tenphases.engine.rules import PRESETS, Rules
from tenphases.rooms.base.declaration import Group
from tenphases.rooms.base.request import Request, Sharing
from tenphases.rooms.games.lengths import GameLength, lengths_of
from tenphases.rooms.games.views import RulesView
from tenphases.rooms.games.written import WRITTEN_CARDS, WRITTEN_RULES, read_rules
from tenphases.text.lists.reading import Stretch, read_lines
from tenphases.text.rulebook import Chapter, RuleChange, rule_changes, rulebook, who_wins
from tenphases.text.sentences import problem_of
from tenphases.version import __version__

group = Group("The server", "/api")


@dataclass
class About:
    version: str
    address: str | None
    addresses: list[str]
    sharing: Sharing | None
    presets: dict[str, RulesView]
    phase_lists: dict[str, list[str]]
    list_lengths: dict[str, list[GameLength]]
    bots: list[str]
    card_points: dict[str, int]


@dataclass
class RulesToCheck:
    rules: Any = field(metadata=WRITTEN_RULES)


@dataclass
class CheckedRules:
    rules: RulesView
    scored: bool
    changes: list[RuleChange]
    overridden: list[str]
    who_wins: str
    rulebook: list[Chapter]


@dataclass
class TypedList:
    text: str = field(metadata={"examples": ["1. 2 sets of 3\n2. run of 7"]})


@dataclass
class ListLine:
    """One entry of a typed phase list: its text, and the `phase` read from it or its `problem`.

    Text that is ignored, such as a heading, has neither.
    """

    text: list[Stretch]
    phase: str | None
    problem: str | None


@dataclass
class ReadList:
    phases: list[str] | None
    lines: list[ListLine]


@dataclass
class HandForPhase:
    cards: str | list[str] = field(metadata=WRITTEN_CARDS)
    phase: str = field(metadata={"examples": ["set3+run4"]})
    aside: str | list[str] | None = field(default=None, metadata=WRITTEN_CARDS)


@dataclass
class Nearest:
    missing: int
    groups: list[list[str | None]]


@group.declare("GET", "/about")
async def describe_server(request: Request) -> About:
    """Return the server's version, the `addresses` at which guests reach it, and what it offers.

    It offers ready-made sets of rules (`presets`), lists of phases, and levels of bot.
    """
    lists = PHASE_LISTS | {"random": random_phases(request.backend.random)}
    addresses = await request.guest_addresses()
    return About(
        version=__version__,
        address=next(iter(addresses), None),
        addresses=addresses,
        sharing=request.sharing,
        presets={name: RulesView.of(Rules.preset(name)) for name in PRESETS},
        phase_lists={name: list(map(str, phases)) for name, phases in lists.items()},
        list_lengths={name: lengths_of(name) for name in lists},
        bots=list(LEVELS),
        card_points={str(card.number or card): card.points for card in FACES},
    )


@group.declare("POST", "/rules")
async def check_rules(_: Request, body: RulesToCheck) -> CheckedRules:
    """Check a set of rules: return it with every switch filled in, or refuse it with the reason.

    The answer also has the message keys of the sentences that describe these rules.
    """
    rules = read_rules(body.rules)
    return CheckedRules(
        rules=RulesView.of(rules),
        scored=rules.scored,
        changes=rule_changes(rules),
        overridden=rules.overridden,
        who_wins=who_wins(rules),
        rulebook=rulebook(rules),
    )


@group.declare("POST", "/phases")
async def read_list(request: Request, body: TypedList) -> ReadList:
    """Parse a list of phases written in ordinary words, such as "2 sets of 3", or in the notation.

    `lines` says how each line was read. `phases` is the whole list, or null if a line has a
    problem.
    """
    lines = [
        ListLine(
            text=line.stretches,
            phase=str(line.phase) if line.phase else None,
            problem=problem_of(request.language, line.problem) if line.problem else None,
        )
        for line in read_lines(body.text)
    ]
    is_playable = not any(line.problem for line in lines)
    return ReadList([line.phase for line in lines if line.phase] if is_playable else None, lines)


@group.declare("POST", "/nearest")
async def find_nearest(_: Request, body: HandForPhase) -> Nearest:
    """Arrange `cards` as near to `phase` as they go, and count the cards still `missing`.

    Each of `groups` lists its cards, with null for a gap. Cards that the player has set `aside` for
    the phase are used first.
    """
    groups = nearest_slots(body.cards, body.phase, body.aside or ())
    texts = [[card.text if card else None for card in slots] for slots in groups]
    return Nearest(sum(slots.count(None) for slots in texts), texts)
