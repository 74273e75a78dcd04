"""Operations that belong to no room."""

from dataclasses import dataclass, field
from typing import Any

from tenphases import __version__
from tenphases.bots import LEVELS
from tenphases.engine.cards import FACES
from tenphases.engine.phase_lists import PHASE_LISTS, random_phases
from tenphases.engine.rules import PRESETS, Rules
from tenphases.rooms.base.declaration import Group
from tenphases.rooms.base.request import Request, Sharing
from tenphases.rooms.games.lengths import GameLength, lengths_of
from tenphases.rooms.games.views import RulesView
from tenphases.rooms.games.written import WRITTEN_RULES, read_rules
from tenphases.text.rulebook import Chapter, RuleChange, rule_changes, rulebook, who_wins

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
