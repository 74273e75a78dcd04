"""The message keys that explain a rule set to players, in the browser and the terminal alike."""

from dataclasses import dataclass

from tenphases.engine.card_points import USUAL_POINTS
from tenphases.engine.kinds import Kind
from tenphases.engine.phase_lists import PHASE_LISTS
from tenphases.engine.rules import SWITCHES, Rules


@dataclass
class Paragraph:
    topic: str
    """What the paragraph is about, like "draw", or a kind of group, like "set".

    The web page shows a picture for some topics.
    """
    sentences: list[str]
    """The message key of each sentence. Format them with the rules' `card_points` as arguments."""


@dataclass
class Chapter:
    title: str
    paragraphs: list[Paragraph]


@dataclass
class RuleChange:
    """One difference from the preset, as the message keys of the switch's name and its value."""

    switch: str
    value: str
    count: int
    """The number to fill into the text of the rule's new value: its phases or points, or else 0."""


def rulebook(rules: Rules) -> list[Chapter]:
    """Return the chapters that explain these rules, as message keys.

    They have only the sentences that hold under these switches, and the kinds of group that these
    phases use.
    """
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
    """Return the message key of the sentence that says who wins under these rules."""
    return f"rules.winner.{'always_advance' if rules.always_advance else rules.winner}"


def rule_changes(rules: Rules) -> list[RuleChange]:
    """Return the switches that differ from the preset, leaving out any that have no effect."""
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
