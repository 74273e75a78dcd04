"""The commands and flags are public: more may come, and none may go."""

import subprocess
import sys
from functools import reduce

import pytest
from typer.main import get_command

from tenphases import __version__
from tenphases.cli import app, with_command
from tests.terminal.prompt import process, tenphases

RULES = """--rules --phases --phase-order --winner --skip-target --first-opener-hits
    --no-first-opener-hits --first-must-open --no-first-must-open --skips-stack --no-skips-stack
    --always-advance --no-always-advance"""
PUBLIC = {
    "serve": "--host --port --lan --database --no-browser --public-url --proxies --limit-factor "
    "--share --share-with --password",
    "rooms list": "--latest --database",
    "rooms delete": "code --yes --database",
    "rooms recover": "code name --database --public-url",
    "backup": "file --database",
    "site": "folder --pyodide",
    "play": f"players --resume --file --hints --seed --lang {RULES}",
    "join": "link --name --bot --lang",
    "replay": "file --review --lang",
    "simulate": f"bots --games --seed --workers --dask --timing --json --lang {RULES}",
}


@pytest.mark.parametrize("command", PUBLIC)
def test_each_command_keeps_its_flags_and_explains_them(command):
    parameters = reduce(
        lambda group, name: group.commands[name], command.split(), get_command(app)
    ).params
    names = {name for each in parameters for name in (*each.opts, *each.secondary_opts)}
    assert names >= set(PUBLIC[command].split())
    assert all(each.help for each in parameters)
    shown = tenphases(*command.split(), "--help").stdout
    assert all(name in shown for name in names if name.startswith("--"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "serve"),
        ("--lan", "serve --lan"),
        ("--port 80 --no-browser", "serve --port 80 --no-browser"),
        ("play --resume", "play --resume"),
        ("--help", "--help"),
        ("-h", "-h"),
    ],
)
def test_no_command_means_serve(typed, meant):
    assert with_command(typed.split()) == meant.split()


@pytest.mark.slow
def test_version():
    assert process("--version").stdout.decode().split() == ["tenphases", __version__]


@pytest.mark.slow
def test_output_is_utf8_whatever_the_system_prefers():
    shown = process("play", "-h", environment={"PYTHONIOENCODING": "cp437", "LANGUAGE": "ru"})
    assert (shown.returncode, shown.stderr) == (0, b"")
    assert "игр" in shown.stdout.decode()


@pytest.mark.slow
def test_starting_imports_nothing_heavy():
    script = "import sys, tenphases.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tenphases.cli" in loaded
    assert not {"fastapi", "sqlalchemy", "uvicorn", "numpy", "distributed", "rich"} & {*loaded}
