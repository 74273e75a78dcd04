"""The output of `tenphases simulate`: the progress bar, the report, and any fault of a bot."""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout, suppress
from pathlib import Path

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from tenphases.lab.contestants import Contestant
from tenphases.lab.deadlock import FRUITLESS_ROUNDS
from tenphases.lab.report import Opening, Report, Share
from tenphases.lab.simulation import BotFailed, Fault, GameRow, Job
from tenphases.lab.totals import Totals
from tenphases.lab.workers import Batches
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.screen import Screen
from tenphases.text import explain

INTERRUPTED = 130


def find_contestants(typed: Sequence[str]) -> tuple[Contestant, ...]:
    names = [name for word in typed for name in word.split(",") if name.strip()]
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise Refusal("player_count", least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    with redirect_stdout(sys.stderr):
        return tuple(map(Contestant.find, names))


def new_records_folder(folder: Path) -> Path:
    """Create and return the folder for the games' records.

    Raise `Refusal` if it cannot be created, or already holds an earlier run's records.
    """
    with _writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.json")):
            raise Refusal("records_there", place=str(folder))
    return folder


def run(job: Job, batches: Batches, language: str, folder: Path | None, *, as_json: bool) -> int:
    """Run a simulation and print its report. Return the command's exit status.

    `batches` plays the games of `job` as it is iterated. If `folder` is given, write each game's
    record there.
    """
    aside = Screen(language, stderr=True)
    try:
        report = Report.of(job, _gather(job, batches, folder, aside))
    except BotFailed as failure:
        _show_fault(aside, job, failure.fault)
        return 1
    if as_json:
        print(json.dumps(report.to_json(), indent=2))
    else:
        _show_report(Screen(language), job, report)
    return INTERRUPTED if report.interrupted else 0


def _gather(job: Job, batches: Batches, folder: Path | None, aside: Screen) -> Totals:
    total = Totals()
    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=aside.console,
        transient=True,
        disable=not aside.console.is_terminal,
    )
    with suppress(KeyboardInterrupt), redirect_stdout(sys.stderr), bar, closing(batches):
        games = bar.add_task("", total=job.games)
        for batch in batches:
            if folder:
                _write_records(folder, batch.rows, digits=len(str(job.games)))
            total += batch.totals
            bar.advance(games, len(batch.rows))
    return total


def _write_records(folder: Path, rows: list[GameRow], digits: int) -> None:
    with _writing_to(folder):
        for row in rows:
            file = folder / f"game-{row['game']:0{digits}}.json"
            file.write_text(json.dumps(row["record"]), "utf-8")


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("records_not_written", place=str(folder), reason=error.strerror) from None


def _show_report(screen: Screen, job: Job, report: Report) -> None:
    words = screen.words
    if report.interrupted:
        screen.say("simulate.interrupted", done=report.games, asked=job.games)
    if not report.games:
        return
    screen.say(
        "simulate.paired" if job.paired else "simulate.games", count=report.games, seed=report.seed
    )
    screen.line(rules_in_brief(screen.language, report.rules))
    screen.line()
    has_head_start = any(report.head_start)
    titles = "bot", *["head_start"] * has_head_start, "wins", "rate", "interval"
    screen.columns(
        [words(f"simulate.{title}") for title in titles],
        [
            [bot, *[str(ahead)] * has_head_start, str(won.wins), f"{won.rate:.1%}", _interval(won)]
            for (bot, won), ahead in zip(report.bots, report.head_start, strict=True)
        ],
    )
    screen.line()
    if report.unfinished:
        screen.say("simulate.unfinished", games=report.unfinished, rounds=FRUITLESS_ROUNDS)
    length, first = report.length, report.first_seat
    screen.say("simulate.length", rounds=length.rounds, turns=length.turns, moves=length.moves)
    edge = 100 * report.first_seat_edge
    screen.say("simulate.first_seat", rate=first.rate, interval=_interval(first), edge=edge)

    screen.heading(words("simulate.openings"))
    bots = list(dict.fromkeys(bot for bot, _ in report.bots))
    screen.columns(
        [words("simulate.phase"), *bots],
        [
            [f"{n:>2} {phase}", *(_opening(each) for each in report.openings if each.phase == n)]
            for n, phase in enumerate(report.rules.phases, 1)
        ],
    )
    if report.timing:
        screen.heading(words("simulate.timing"))
        screen.columns(
            [words(f"simulate.{title}") for title in ("bot", "answers", "mean", "p99")],
            [[t.bot, str(t.answers), f"{t.mean_ms:.3f}", f"{t.p99_ms:.3f}"] for t in report.timing],
        )


def _interval(share: Share) -> str:
    return f"{100 * share.low:.1f}–{share.high:.1%}"


def _opening(opening: Opening) -> str:
    if opening.turns is None:
        return "-"
    return f"{opening.turns:5.2f} ({opening.opened / opening.rounds:.0%})"


def _show_fault(screen: Screen, job: Job, fault: Fault) -> None:
    place = {"bot": fault.bot, "game": fault.game, "round": fault.round, "seat": fault.seat}
    if fault.trace:
        screen.say(
            "simulate.hang" if fault.hung else "simulate.crash", seconds=job.move_seconds, **place
        )
        screen.verbatim(fault.trace)
    else:
        screen.say("simulate.illegal", move=fault.move, **place)
        screen.line(explain(screen.language, fault.refusal))
    flags = f"--seed {job.seed} --games {fault.game}{' --paired' * job.paired} --workers 1"
    screen.say("simulate.again", flags=flags, bot_seed=fault.bot_seed)
    with suppress(OSError):  # without the file, the seed still reproduces the fault
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", prefix="tenphases-fault-", suffix=".json", delete=False
        ) as file:
            json.dump(fault.record, file, indent=1)
        screen.verbatim(screen.words("simulate.record", file=file.name))
