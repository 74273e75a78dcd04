"""Printing a game's rules, in one line or in full."""

from tenphases.engine.rules import Rules
from tenphases.terminal.screen import Screen
from tenphases.text import say
from tenphases.text.rulebook import rule_changes, rulebook


def rules_in_brief(language: str, rules: Rules) -> str:
    """Return one line that names the rules' preset and each switch that differs from it."""
    parts = [say(language, f"preset.{rules.name}")]
    for change in rule_changes(rules):
        value = say(language, change.value, count=change.count)
        parts.append(f"{say(language, change.switch)}: {value.lower()}")
    return ". ".join(parts) + "."


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.heading(rules_in_brief(screen.language, rules))
    screen.say("rules.goal")
    for number, phase in enumerate(rules.phases, 1):
        screen.line(screen.words("terminal.listed_phase", number=number, phase=phase), indent=2)
    for chapter in rulebook(rules):
        screen.heading(screen.words(chapter.title))
        for paragraph in chapter.paragraphs:
            sentences = [screen.words(key, **rules.card_points) for key in paragraph.sentences]
            screen.line(" ".join(sentences))
