"""The flags that `play`, `replay` and `simulate` share."""

from random import Random
from typing import Annotated, Any

import typer

from tenphases.engine.phase_lists import PHASE_LISTS, random_phases
from tenphases.engine.phases import Phase
from tenphases.engine.refusals import BadPhase, Refusal, excerpt
from tenphases.engine.rules import PRESETS, SWITCHES, PhaseOrder, Rules, SkipTarget, Winner
from tenphases.terminal.flag_values import read_card_points
from tenphases.text import LANGUAGES, read_phases, say
from tenphases.text.language import system_language


def about(key: str, **arguments: Any) -> str:
    """Return a help message in the system's language: help is printed before `--lang` is read."""
    return say(system_language(), key, **arguments)


def _rule(names: str, key: str, metavar: str | None = None, **arguments: Any) -> Any:
    return typer.Option(names, help=about(key, **arguments), metavar=metavar)


def _switch(name: str) -> Any:
    flag = name.replace("_", "-")
    return _rule(f"--{flag}/--no-{flag}", f"switch.{name}")


def _known_language(typed: str | None) -> str:
    language = (typed or system_language()).strip().lower()[:2]
    if language not in LANGUAGES:
        refusal = {"switch": "--lang", "text": excerpt(typed), "allowed": LANGUAGES}
        raise typer.BadParameter(about("refusal.bad_switch", **refusal))
    return language


Language = Annotated[
    str,
    typer.Option(
        "--lang",
        help=about("flag.lang"),
        metavar="|".join(LANGUAGES),
        callback=_known_language,
        show_default=False,
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", help=about("flag.seed"), metavar="N")]
Preset = Annotated[str | None, _rule("--rules", "flag.rules", "NAME", allowed=list(PRESETS))]
Phases = Annotated[
    str | None, _rule("--phases", "flag.phases", "LIST", allowed=[*PHASE_LISTS, "random"])
]
WinnerRule = Annotated[str | None, _rule("--winner", "flag.winner", "RULE", allowed=list(Winner))]
SkipRule = Annotated[
    str | None, _rule("--skip-target", "flag.skip_target", "RULE", allowed=list(SkipTarget))
]
OrderRule = Annotated[
    str | None, _rule("--phase-order", "flag.phase_order", "RULE", allowed=list(PhaseOrder))
]
CardValues = Annotated[list[str] | None, _rule("--card-points", "flag.card_points", "VALUES")]
HeadStarts = Annotated[list[str] | None, _rule("--head-start", "flag.head_start", "PHASES")]
FirstOpenerHits = Annotated[bool | None, _switch("first_opener_hits")]
FirstMustOpen = Annotated[bool | None, _switch("first_must_open")]
SkipsStack = Annotated[bool | None, _switch("skips_stack")]
AlwaysAdvance = Annotated[bool | None, _switch("always_advance")]

RULE_FLAGS = ("rules", *PRESETS["home"])


def given(flags: dict[str, Any], *names: str) -> dict[str, Any]:
    """Return those of the named flags that were typed."""
    return {name: flags[name] for name in names if flags[name] not in (None, (), [])}


def chosen_rules(flags: dict[str, Any], seed: int | None) -> Rules:
    """Return the game rules that a command's flags ask for: a preset, with any options changed.

    Each key of `flags` is named after the option that it sets. `seed` is for `--phases random`.
    """
    switches = given(flags, *RULE_FLAGS)
    for name in switches.keys() & SWITCHES.keys():
        if isinstance(switches[name], str):
            switches[name] = switches[name].replace("-", "_")
    if "phases" in switches:
        switches["phases"] = _phase_list(switches["phases"], seed)
    if "card_points" in switches:
        switches["card_points"] = read_card_points(switches["card_points"])
    return Rules.preset(switches.pop("rules", "home"), **switches)


def _phase_list(typed: str, seed: int | None) -> tuple[Phase, ...]:
    name = typed.strip().lower().replace("-", "_")
    if name == "random":
        return random_phases(Random(seed))
    try:
        return read_phases(typed)
    except BadPhase:
        if not name.replace("_", "").isalpha():
            raise
    allowed = [*PHASE_LISTS, "random", "set3+run4,color7"]
    raise Refusal("bad_switch", switch="--phases", text=excerpt(typed), allowed=allowed)
