"""A rule set in words."""

from tenphases.engine.rules import Rules
from tenphases.terminal.screen import Screen
from tenphases.text import say


def rules_in_brief(language: str, rules: Rules) -> str:
    """The preset's name, and each switch that differs from it."""
    chosen, usual = rules.to_json(), Rules.preset(rules.name).to_json()
    parts = [say(language, f"preset.{rules.name}")]
    for switch, value in chosen.items():
        if value == usual[switch]:
            continue
        if switch == "phases":
            parts.append(say(language, "terminal.own_phases", count=len(value)))
            continue
        answer = f"terminal.{'yes' if value else 'no'}"
        key = answer if isinstance(value, bool) else f"switch.{switch}.{value}"
        parts.append(f"{say(language, f'switch.{switch}')}: {say(language, key).lower()}")
    return ". ".join(parts) + "."


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.heading(rules_in_brief(screen.language, rules))
    screen.say("rules.goal")
    for number, phase in enumerate(rules.phases, 1):
        screen.line(screen.words("terminal.listed_phase", number=number, phase=phase), indent=2)
    for paragraph in _paragraphs(rules):
        screen.line()
        screen.line(" ".join(screen.words(f"rules.{key}") for key in paragraph if key))


def _paragraphs(rules: Rules) -> list[list[str | None]]:
    winner = "always_advance" if rules.always_advance else rules.winner
    return [
        ["set", "run", "color", "wild"],
        ["draw", "open", "first_must_open" if rules.first_must_open else None],
        ["hit", None if rules.first_opener_hits else "first_opener_waits"],
        [
            "discard",
            f"skip.{rules.skip_target}",
            "skips_stack" if rules.skips_stack else "skips_do_not_stack",
        ],
        ["round_end_always_advance" if rules.always_advance else "round_end", "stalled"],
        ["points", f"winner.{winner}", "tie"] if rules.scored else [f"winner.{winner}"],
    ]
