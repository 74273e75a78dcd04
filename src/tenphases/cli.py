"""The `tenphases` command. Each command imports its heavy parts itself, so this starts quickly."""

import sys
from typing import Annotated

import typer

from tenphases.pocket.commands import site
from tenphases.server.commands import backup, serve
from tenphases.server.room_commands import rooms
from tenphases.streams import standard_streams
from tenphases.terminal.commands import join, play, replay, simulate
from tenphases.terminal.flags import about
from tenphases.version import __version__

_OWN_FLAGS = ("-h", "--help", "--version")

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # boxed help cuts long flags short in a narrow window
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
for command in (play, join, replay, simulate):
    app.command(help=about(f"command.{command.__name__}"))(command)
app.command()(backup)
app.add_typer(rooms, name="rooms")
app.command(help=about("command.site"))(site)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"tenphases {__version__}")
        raise typer.Exit


@app.callback(help=about("command.tenphases"))
def _tenphases(
    version: Annotated[
        bool, typer.Option("--version", help=about("flag.version"), callback=_print_version)
    ] = False,
) -> None:
    """Declare the flags that come before any command."""


def with_command(arguments: list[str]) -> list[str]:
    """Return the command line with `serve` put first, if it names no command."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        return ["serve", *arguments]
    return arguments


def main() -> None:
    arguments = with_command(sys.argv[1:])
    # A server's output is only its log, and games go on without it.
    with standard_streams(needs_output=arguments[0] != "serve"):
        app(arguments, prog_name="tenphases")
