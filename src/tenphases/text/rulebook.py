"""A rule set as the keys of its sentences, for the page and the terminal alike."""

from dataclasses import dataclass

from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.kinds import Kind
from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.engine.rules import SWITCHES, Rules


@dataclass
class Paragraph:
    topic: str
    """The page has a picture for some. That of a kind of group is the kind's name."""
    sentences: list[str]
    """Keys, to be worded with the rules' `card_points` as arguments."""


@dataclass
class Chapter:
    title: str
    paragraphs: list[Paragraph]


@dataclass
class RuleChange:
    switch: str
    value: str
    count: int
    """An argument of the value's words: a number of phases or of points, or else 0."""


def rulebook(rules: Rules) -> list[Chapter]:
    """Only the sentences that hold under these switches, and the kinds that these phases use."""
    kinds = [kind for kind in Kind if any(kind in phase.sizes for phase in rules.phases)]
    round_end = "round_end" + "_any" * rules.in_any_order + "_always_advance" * rules.always_advance
    chapters: dict[str, dict[str, list[str | bool]]] = {
        "groups": {**{str(kind): [kind] for kind in kinds}, "wild": ["wild"]},
        "turn": {
            "choose": [rules.in_any_order and "choose"],
            "draw": ["draw"],
            "open": ["open", rules.first_must_open and "first_must_open"],
            "hit": ["hit", not rules.first_opener_hits and "first_opener_waits"],
            "discard": ["discard"],
            "skip": [
                f"skip.{rules.skip_target}",
                "skips_stack" if rules.skips_stack else "skips_do_not_stack",
            ],
        },
        "ending": {
            "round_end": [round_end, "stalled"],
            "points": [rules.scored and "points"],
            "winner": [who_wins(rules).removeprefix("rules."), rules.scored and "tie"],
        },
        "players": {
            "head_start": [rules.most_head_start > 0 and "head_start"],
            "coming_and_going": ["coming_and_going"],
        },
    }
    return [
        Chapter(
            f"rules.title.{title}",
            [
                Paragraph(topic, [f"rules.{key}" for key in keys if key])
                for topic, keys in paragraphs.items()
                if any(keys)
            ],
        )
        for title, paragraphs in chapters.items()
    ]


def who_wins(rules: Rules) -> str:
    return f"rules.winner.{'always_advance' if rules.always_advance else rules.winner}"


def rule_changes(rules: Rules) -> list[RuleChange]:
    """Return what differs from the preset and makes a difference to the game."""
    changed, changes = rules.changes, []
    for switch in SWITCHES:
        if switch in changed and switch not in rules.overridden:
            value = changed[switch]
            named = ("yes" if value else "no") if isinstance(value, bool) else f"{switch}.{value}"
            changes.append(RuleChange(f"switch.{switch}", f"switch.{named}", 0))
    if "phases" in changed:
        ready = [f"phase_list.{name}" for name, each in PHASE_LISTS.items() if each == rules.phases]
        named = ready[0] if ready else "switch.own_phases"
        changes.append(RuleChange("switch.phases", named, len(rules.phases)))
    for name, points in rules.card_points.items():
        if rules.scored and points != USUAL_POINTS[name]:
            changes.append(RuleChange(f"switch.card_points.{name}", "switch.points", points))
    return changes
