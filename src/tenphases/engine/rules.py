"""A rule set: one of two presets, with any switches changed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from tenphases.engine.card_points import USUAL_POINTS, CardPoints
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.phases import Phase, as_phase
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


class PhaseOrder(StrEnum):
    FIXED = "fixed"
    ANY = "any"


SWITCHES: dict[str, type[bool] | type[StrEnum]] = {
    "always_advance": bool,
    "winner": Winner,
    "phase_order": PhaseOrder,
    "first_opener_hits": bool,
    "first_must_open": bool,
    "skips_stack": bool,
    "skip_target": SkipTarget,
}
"""The type of each rule switch except `phases` and `card_points`, in the order of display."""

# Version 1 records fill their missing switches from these, so a changed preset needs a new table.
_COMMON = {
    "skip_target": "any",
    "always_advance": False,
    "phases": STANDARD,
    "phase_order": "fixed",
    "card_points": USUAL_POINTS,
}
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
    """The rules of a game: a preset with any switches changed. Build one with `Rules.preset`.

    `name` is the preset's name. Each other field is a switch, which `Rules.preset` describes.
    """

    name: str
    first_opener_hits: bool
    first_must_open: bool
    skips_stack: bool
    winner: Winner
    skip_target: SkipTarget
    always_advance: bool
    phases: tuple[Phase, ...]
    phase_order: PhaseOrder = PhaseOrder.FIXED
    card_points: CardPoints = USUAL_POINTS

    def __post_init__(self) -> None:
        """Check each switch, and convert text such as "first_out" to its proper type.

        This is not done in `preset`, so that `dataclasses.replace` gets the same treatment.
        """
        for switch in SWITCHES:
            object.__setattr__(self, switch, _checked(switch, getattr(self, switch)))
        object.__setattr__(self, "phases", _phase_list(self.phases))
        object.__setattr__(self, "card_points", CardPoints.read(self.card_points))

    @classmethod
    def preset(cls, name: str = "home", /, **switches: Any) -> "Rules":
        """Return the rules of the preset "home" or "classic", with the given switches changed.

        >>> Rules.preset("classic", skip_target="next")
        Rules.preset('classic', skip_target='next')

        The switches are:

        - `first_opener_hits`: whether a round's first opener may hit in that same turn.
        - `first_must_open`: whether a player who can open must, while nobody else has.
        - `skips_stack`: whether a Skip may name a player who is already due to lose a turn.
        - `skip_target`: whom a Skip may name, "any" or "next".
        - `winner`: "first_to_open" (the last phase), "first_out" or "fewest_points".
        - `always_advance`: whether everyone moves on a phase each round, so that points decide.
        - `phases`: a list of 1 to 30 phases, like `["set3+run4", "color7"]`.
        - `phase_order`: "fixed", or "any" to let players choose their phase each round.
        - `card_points`: points for "low", "high", "skip" or "wild" cards, like `{"wild": 20}`.

        Raise `Refusal` for an unknown preset or switch, or a bad value.
        """
        name = _one_of("preset", name, list(PRESETS))
        for switch in switches:
            if switch not in PRESETS[name]:
                raise Refusal("unknown_switch", switch=excerpt(switch))
        return cls(name=name, **PRESETS[name] | switches)

    @classmethod
    def from_json(cls, written: object) -> "Rules":
        """Return the rules that `to_json` wrote, or those of a preset given by its name alone.

        Missing switches come from the preset. Raise `Refusal` if the rules cannot be read.
        """
        if isinstance(written, str):
            return cls.preset(written)
        if not isinstance(written, Mapping):
            raise Refusal("unreadable_rules")
        switches = {str(key).strip().lower(): value for key, value in written.items()}
        if isinstance(switches.get("phases"), str):  # the record format has only the list
            raise Refusal("phase_count", most=MOST_PHASES)
        return cls.preset(switches.pop("preset", "home"), **switches)

    def to_json(self) -> dict[str, Any]:
        """Return the preset's name and the switches as JSON data, as a record stores them."""
        written = {switch: _plain(getattr(self, switch)) for switch in PRESETS[self.name]}
        # Newer switches are written only if changed, so that earlier releases read the rest.
        for later in {"phase_order", "card_points"} - self.changes.keys():
            del written[later]
        return {"preset": self.name, **written}

    @property
    def decided_by(self) -> Winner:
        """The rule that picks the winner in effect.

        It is the `winner` switch, unless everyone moves on a phase each round (`always_advance`).
        Then the fewest points win.
        """
        return Winner.FEWEST_POINTS if self.always_advance else self.winner

    @property
    def overridden(self) -> list[str]:
        """The names of the switches that have no effect, given the other switches."""
        return ["winner"] if self.always_advance else []

    @property
    def scored(self) -> bool:
        """Whether points decide the winner. They are always counted, but shown only if so."""
        return self.decided_by is Winner.FEWEST_POINTS

    @property
    def in_any_order(self) -> bool:
        """Whether players choose the order in which they attempt the phases."""
        return self.phase_order is PhaseOrder.ANY

    @property
    def most_head_start(self) -> int:
        """The most phases that a seat may have completed when it starts."""
        return 0 if self.always_advance else len(self.phases) - 1

    @property
    def changes(self) -> dict[str, Any]:
        """The switches that differ from the preset's, by name, with their values as JSON data."""
        changed = [s for s, usual in PRESETS[self.name].items() if getattr(self, s) != usual]
        return {switch: _plain(getattr(self, switch)) for switch in changed}

    def __repr__(self) -> str:
        changed = "".join(f", {switch}={value!r}" for switch, value in self.changes.items())
        return f"Rules.preset({self.name!r}{changed})"


def as_rules(rules: Rules | str | None) -> Rules:
    """Return the rules that a caller gave as a `Rules`, by a preset's name, or not at all."""
    return rules if isinstance(rules, Rules) else Rules.from_json(rules or "home")


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(str, value))
    if isinstance(value, CardPoints):
        return dict(value)
    return value if isinstance(value, bool) else str(value)


def _one_of(switch: str, value: object, allowed: list[str]) -> str:
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in allowed:
        raise Refusal(
            "bad_switch", switch=switch, text=excerpt(value), allowed=[*map(str, allowed)]
        )
    return word


def _checked(switch: str, value: object) -> Any:
    values = SWITCHES[switch]
    if issubclass(values, StrEnum):
        return values(_one_of(switch, value, list(values)))
    if not isinstance(value, bool):
        raise Refusal("bad_switch", switch=switch, text=excerpt(value), allowed=["true", "false"])
    return value


def _phase_list(phases: object) -> tuple[Phase, ...]:
    if isinstance(phases, str):
        phases = [each for each in re.split("[,;\n]", phases) if each.strip()]
    if not isinstance(phases, list | tuple) or not 1 <= len(phases) <= MOST_PHASES:
        raise Refusal("phase_count", most=MOST_PHASES)
    return tuple(map(as_phase, phases))
