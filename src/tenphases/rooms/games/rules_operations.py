"""Operations that belong to no room."""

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
    """The text of one phase, with the phase or its problem, or text that is passed over."""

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
    """The `addresses` that guests may reach, and the presets, phase lists and bots on offer."""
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
    """The rules spelled out, with the keys of their sentences, or why they cannot be played."""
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
    """What is made of each line of a list in people's words, and its `phases` if none is bad."""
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
    """The phase's `groups` with the nearest of the `cards` in their slots, and how many are
    `missing`. Cards that the player has set `aside` are used first."""
    groups = nearest_slots(body.cards, body.phase, body.aside or ())
    texts = [[card.text if card else None for card in slots] for slots in groups]
    return Nearest(sum(slots.count(None) for slots in texts), texts)
