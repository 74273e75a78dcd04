"""A rule set: one of two presets, with any switches changed."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from tenphases.engine.phases import STANDARD, Phase
from tenphases.engine.refusals import Refusal, excerpt

FEWEST_PLAYERS = 2
MOST_PLAYERS = 7
MOST_PHASES = 30
STALLED_AFTER_TURNS = 200


class Winner(StrEnum):
    FIRST_TO_OPEN = "first_to_open"
    FIRST_OUT = "first_out"
    FEWEST_POINTS = "fewest_points"


class SkipTarget(StrEnum):
    ANY = "any"
    NEXT = "next"


# Version 1 records fill their missing switches from these, so a changed preset needs a new table.
_COMMON = {"skip_target": "any", "always_advance": False, "phases": STANDARD}
PRESETS: dict[str, dict[str, Any]] = {
    "home": {
        "first_opener_hits": False,
        "first_must_open": True,
        "skips_stack": True,
        "winner": "first_to_open",
        **_COMMON,
    },
    "classic": {
        "first_opener_hits": True,
        "first_must_open": False,
        "skips_stack": False,
        "winner": "fewest_points",
        **_COMMON,
    },
}


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """Build one with `Rules.preset`."""

    name: str
    first_opener_hits: bool
    first_must_open: bool
    skips_stack: bool
    winner: Winner
    skip_target: SkipTarget
    always_advance: bool
    phases: tuple[Phase, ...]

    @classmethod
    def preset(cls, name: str = "home", /, **switches: Any) -> "Rules":
        name = _one_of("preset", name, list(PRESETS))
        for switch in switches:
            if switch not in PRESETS[name]:
                raise Refusal("unknown_switch", switch=excerpt(switch))
        chosen = PRESETS[name] | switches
        return cls(
            name=name,
            first_opener_hits=_flag("first_opener_hits", chosen),
            first_must_open=_flag("first_must_open", chosen),
            skips_stack=_flag("skips_stack", chosen),
            winner=Winner(_one_of("winner", chosen["winner"], list(Winner))),
            skip_target=SkipTarget(_one_of("skip_target", chosen["skip_target"], list(SkipTarget))),
            always_advance=_flag("always_advance", chosen),
            phases=_phase_list(chosen["phases"]),
        )

    @classmethod
    def from_json(cls, written: object) -> "Rules":
        """Read a record's `rules`: an object of switches, or just a preset's name."""
        if isinstance(written, str):
            return cls.preset(written)
        if not isinstance(written, Mapping):
            raise Refusal("unreadable_rules")
        switches = {str(key).strip().lower(): value for key, value in written.items()}
        return cls.preset(switches.pop("preset", "home"), **switches)

    def to_json(self) -> dict[str, Any]:
        return {
            "preset": self.name,
            "first_opener_hits": self.first_opener_hits,
            "first_must_open": self.first_must_open,
            "skips_stack": self.skips_stack,
            "winner": self.winner.value,
            "skip_target": self.skip_target.value,
            "always_advance": self.always_advance,
            "phases": [str(phase) for phase in self.phases],
        }

    @property
    def decided_by(self) -> Winner:
        """The winner rule in force: `always_advance` overrides `winner`."""
        return Winner.FEWEST_POINTS if self.always_advance else self.winner

    @property
    def scored(self) -> bool:
        """Points are always counted, but shown only where they decide the winner."""
        return self.decided_by is Winner.FEWEST_POINTS

    def __repr__(self) -> str:
        written = self.to_json()
        changed = [
            f", {field.name}={written[field.name]!r}"
            for field in fields(self)[1:]
            if getattr(self, field.name) != PRESETS[self.name][field.name]
        ]
        return f"Rules.preset({self.name!r}{''.join(changed)})"


def _one_of(switch: str, value: object, allowed: list[str]) -> str:
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in allowed:
        raise Refusal(
            "bad_switch", switch=switch, text=excerpt(value), allowed=[*map(str, allowed)]
        )
    return word


def _flag(switch: str, chosen: dict[str, Any]) -> bool:
    value = chosen[switch]
    if not isinstance(value, bool):
        raise Refusal("bad_switch", switch=switch, text=excerpt(value), allowed=["true", "false"])
    return value


def _phase_list(phases: object) -> tuple[Phase, ...]:
    if not isinstance(phases, list | tuple) or not 1 <= len(phases) <= MOST_PHASES:
        raise Refusal("phase_count", most=MOST_PHASES)
    return tuple(phase if isinstance(phase, Phase) else Phase.parse(phase) for phase in phases)
