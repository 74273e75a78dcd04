"""The command-line definitions of `play`, `join`, `replay` and `simulate`.

Each command imports the modules that do its work only when it is run.
"""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from tenphases.console import refusals_explained
from tenphases.lab.limits import MOST_GAMES, MOST_WORKERS
from tenphases.terminal import flags
from tenphases.terminal.flag_values import read_head_starts
from tenphases.terminal.flags import about
from tenphases.text.paths import typed_path


def play(
    context: typer.Context,
    players: Annotated[
        list[str] | None, typer.Argument(help=about("flag.players"), metavar="PLAYER")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help=about("flag.resume"))] = False,
    file: Annotated[Path | None, typer.Option(help=about("flag.file"), metavar="FILE")] = None,
    hints: Annotated[bool, typer.Option("--hints", help=about("flag.hints"))] = False,
    seed: flags.Seed = None,
    head_start: flags.HeadStarts = None,
    lang: flags.Language = "",
    rules: flags.Preset = None,
    phases: flags.Phases = None,
    phase_order: flags.OrderRule = None,
    card_points: flags.CardValues = None,
    winner: flags.WinnerRule = None,
    skip_target: flags.SkipRule = None,
    first_opener_hits: flags.FirstOpenerHits = None,
    first_must_open: flags.FirstMustOpen = None,
    skips_stack: flags.SkipsStack = None,
    always_advance: flags.AlwaysAdvance = None,
) -> None:
    from tenphases.terminal.play import PromptGame
    from tenphases.terminal.screen import Screen
    from tenphases.terminal.start import new_game, resumed_game

    screen = Screen(lang)
    file = file and typed_path(file)
    with refusals_explained(lang):
        if resume:
            saved = resumed_game(screen, file)
            if players or flags.given(context.params, "seed", "head_start", *flags.RULE_FLAGS):
                screen.say("terminal.resume_keeps_rules")
        else:
            chosen = flags.chosen_rules(context.params, seed)
            saved = new_game(screen, players or [], chosen, head_start or [], seed, file)
        if hints:
            saved.notes["hints"] = True
        PromptGame(screen, saved, seed).play()


def join(
    link: Annotated[str, typer.Argument(help=about("flag.link"), metavar="LINK")],
    name: Annotated[
        str | None, typer.Option("--name", help=about("flag.name"), metavar="NAME")
    ] = None,
    bot: Annotated[str | None, typer.Option("--bot", help=about("flag.bot"), metavar="BOT")] = None,
    lang: flags.Language = "",
) -> None:
    from tenphases.terminal.join import join_table
    from tenphases.terminal.screen import Screen

    with refusals_explained(lang):
        join_table(Screen(lang), link, name, bot)


def replay(
    file: Annotated[
        Path, typer.Argument(help=about("flag.record"), metavar="FILE", readable=False)
    ],
    review: Annotated[bool, typer.Option("--review", help=about("flag.review"))] = False,
    lang: flags.Language = "",
) -> None:
    from tenphases.terminal.replay import show_record, show_review
    from tenphases.terminal.saves import SavedGame
    from tenphases.terminal.screen import Screen

    with refusals_explained(lang):
        saved = SavedGame.read(typed_path(file))
        show_record(Screen(lang), saved)
        if review:
            show_review(Screen(lang), saved)


def simulate(
    context: typer.Context,
    bots: Annotated[
        list[str] | None, typer.Argument(help=about("flag.bots"), metavar="BOT")
    ] = None,
    games: Annotated[
        int, typer.Option(help=about("flag.games"), min=1, max=MOST_GAMES, metavar="N")
    ] = 1000,
    seed: flags.Seed = None,
    head_start: flags.HeadStarts = None,
    workers: Annotated[
        int | None, typer.Option(help=about("flag.workers"), min=1, max=MOST_WORKERS, metavar="N")
    ] = None,
    dask: Annotated[str | None, typer.Option(help=about("flag.dask"), metavar="ADDRESS")] = None,
    move_seconds: Annotated[
        float, typer.Option(help=about("flag.move_seconds"), min=0, metavar="S")
    ] = 30,
    paired: Annotated[bool, typer.Option("--paired", help=about("flag.paired"))] = False,
    records: Annotated[
        Path | None, typer.Option(help=about("flag.records"), metavar="FOLDER")
    ] = None,
    timing: Annotated[bool, typer.Option("--timing", help=about("flag.timing"))] = False,
    as_json: Annotated[bool, typer.Option("--json", help=about("flag.json"))] = False,
    lang: flags.Language = "",
    rules: flags.Preset = None,
    phases: flags.Phases = None,
    phase_order: flags.OrderRule = None,
    card_points: flags.CardValues = None,
    winner: flags.WinnerRule = None,
    skip_target: flags.SkipRule = None,
    first_opener_hits: flags.FirstOpenerHits = None,
    first_must_open: flags.FirstMustOpen = None,
    skips_stack: flags.SkipsStack = None,
    always_advance: flags.AlwaysAdvance = None,
) -> None:
    from tenphases.lab.cluster import on_dask
    from tenphases.lab.simulation import Job
    from tenphases.lab.workers import on_this_machine, usable_cores
    from tenphases.terminal.simulate import find_contestants, new_records_folder, run

    seed = secrets.randbelow(10**9) if seed is None else seed
    with refusals_explained(lang):
        contestants = find_contestants(bots or ["normal", "easy"])
        chosen = flags.chosen_rules(context.params, seed)
        ahead = read_head_starts(head_start or [], chosen, [each.name for each in contestants])
        folder = records and new_records_folder(typed_path(records))
        job = Job(
            contestants, chosen, games, seed, timing, move_seconds, paired, ahead, bool(folder)
        )
        batches = on_dask(job, dask) if dask else on_this_machine(job, workers or usable_cores())
        raise typer.Exit(run(job, batches, lang, folder, as_json=as_json))
