"""The macOS starter, and the service's unit. `tests/windows/check.py` runs the Windows starter."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.needs import ROOT, lacking


def double_click(folder, python, run_py=""):
    """With no Python but this one, in a folder whose name is awkward."""
    game = folder / "Десять фаз (1)"
    game.mkdir()
    starter = Path(shutil.copy(ROOT / "start-macos.command", game))
    starter.write_text(starter.read_text().replace(":/opt/homebrew/bin:/usr/local/bin", ""))
    (game / "run.py").write_text(run_py)
    (folder / "dirname").symlink_to(shutil.which("dirname"))
    if python:
        (folder / "python3").write_text(f"#!/bin/sh\n{python}\n")
        (folder / "python3").chmod(0o755)
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    return subprocess.Popen([starter], env={"PATH": str(folder)}, text=True, **pipes)


def stays_open(window):
    shown = ""
    while "Нажмите Enter" not in shown and (line := window.stdout.readline()):
        shown += line
    with pytest.raises(subprocess.TimeoutExpired):
        window.wait(0.2)
    window.communicate("\n")
    return shown


@pytest.mark.slow
@pytest.mark.parametrize("python", [None, "exit 1"], ids=["missing", "too old"])
def test_without_a_fit_python_it_says_where_to_get_one_and_stays_open(tmp_path, python):
    shown = stays_open(double_click(tmp_path, python))
    assert "needs Python 3.11" in shown and "нужен Python 3.11" in shown and "python.org" in shown


@pytest.mark.slow
def test_it_starts_the_game_for_the_home_network(tmp_path):
    window = double_click(tmp_path, f'exec {sys.executable} "$@"', "import sys; print(sys.argv)")
    assert window.communicate("") == ("['run.py', '--lan']\n", None)


@pytest.mark.slow
def test_it_stays_open_after_a_failure(tmp_path):
    stays_open(double_click(tmp_path, f'exec {sys.executable} "$@"', "raise SystemExit(1)"))


def test_the_windows_starter_has_the_line_ends_that_cmd_needs():
    written = (ROOT / "start-windows.bat").read_bytes()
    assert written.startswith(b"@echo off\r\n") and written.count(b"\n") == written.count(b"\r\n")


@pytest.mark.slow
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        lacking("systemd-analyze", "apt-get install systemd")
    unit, program = tmp_path / "tenphases.service", Path(sys.executable).with_name("tenphases")
    written = (ROOT / "deploy" / unit.name).read_text()
    unit.write_text(written.replace("/opt/tenphases/bin/tenphases", str(program)))
    ran = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert ran.returncode == 0 and unit.name not in ran.stderr, ran.stderr
