"""run.py's decisions, with the programs that it starts played by a stand-in."""

import ast
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.needs import ROOT

CHECKS = ["ruff check", "ruff format --check", "mypy", "lint-imports"]
PINNED = "pip install . -c constraints.txt --only-binary=:all:"
UNPINNED = "pip install . --prefer-binary"


class Clone:
    def __init__(self, folder, monkeypatch):
        self.folder, self.failing, self.has_node = folder, {}, True
        folder.mkdir()
        for name in "run.py", "pyproject.toml", "constraints.txt", "package-lock.json":
            shutil.copy(ROOT / name, folder)
        monkeypatch.setattr(os, "environ", {"PATH": ""})
        monkeypatch.setattr(os, "execv", lambda *_: None)  # goes on to `call`, as on Windows
        monkeypatch.setattr("signal.signal", lambda *_: None)
        monkeypatch.setattr(subprocess, "call", self._call)
        monkeypatch.setattr(shutil, "which", lambda name: name if self.has_node else None)

    def run(self, *arguments):
        """The steps that a start takes. `status` is then its exit status or its last words."""
        spec = importlib.util.spec_from_file_location("run", self.folder / "run.py")
        run = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(run)
        self.steps = []
        try:
            self.status = run.main(list(arguments))
        except SystemExit as stop:
            self.status = stop.code
        return self.steps

    def _call(self, command, **_):
        venv = self.folder / ".venv"
        if command[1:2] == ("-c",):
            return not (venv / "python").exists()
        step = re.sub(
            r"^(?!pytest).* -m |(?<=-m venv) .*| --quiet \S+( -e)?", "", " ".join(command)
        )
        self.steps.append(step)
        if isinstance(outcome := self.failing.get(step), BaseException):
            raise outcome
        if step == "venv" and not outcome and Path(command[-1]).match(".venv"):
            (venv / "python").touch()
        if step == "npm ci":
            (self.folder / "node_modules").mkdir(exist_ok=True)
            (self.folder / "node_modules" / ".package-lock.json").touch()
        return outcome or 0


@pytest.fixture
def clone(tmp_path, monkeypatch):
    return Clone(tmp_path / "Десять фаз", monkeypatch)


def test_the_first_start_installs_and_later_ones_only_play(clone):
    assert clone.run() == ["venv", PINNED, "tenphases"]
    assert clone.run("play", "--resume") == ["tenphases play --resume"]


def test_a_python_with_no_wheels_of_the_tested_versions_gets_others(clone):
    clone.failing = {PINNED: 1}
    assert clone.run() == ["venv", PINNED, UNPINNED, "tenphases"]
    assert clone.run() == ["tenphases"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_requirements_are_installed_again(clone, name):
    clone.run()
    with (clone.folder / name).open("a") as file:
        file.write("# changed\n")
    assert clone.run() == [PINNED, "tenphases"]


@pytest.mark.parametrize("step", ["venv", PINNED])
@pytest.mark.parametrize("outcome", [1, KeyboardInterrupt()])
def test_an_install_that_was_cut_short_starts_afresh(clone, step, outcome):
    clone.failing = {step: outcome, UNPINNED: outcome}
    assert "tenphases" not in clone.run()
    assert clone.status
    clone.failing = {}
    assert clone.run() == ["venv", PINNED, "tenphases"]


def test_a_missing_venv_module_names_its_package(clone):
    clone.failing = {"venv": 1}
    clone.run()
    assert f"apt install python3.{sys.version_info.minor}-venv" in clone.status


def test_a_moved_folder_plays_on_offline_and_is_rebuilt_for_the_tests(clone):
    clone.run("test")
    clone.folder = clone.folder.rename(clone.folder.with_name("moved"))
    assert clone.run() == ["tenphases"]
    assert Path(os.environ["PYTHONPATH"]) == clone.folder.resolve() / "src"
    assert clone.run("test")[0] == "venv"


def test_an_environment_whose_python_is_gone_is_rebuilt(clone):
    clone.run()
    (clone.folder / ".venv" / "python").unlink()
    assert clone.run()[0] == "venv"


def test_a_developers_environment_with_no_pip_is_never_deleted(clone):
    (own := clone.folder / ".venv" / "bin" / "python").parent.mkdir(parents=True), own.touch()
    assert clone.run() == ["ensurepip"] and "Move it away" in clone.status
    assert own.exists()


def test_failing_to_install_the_test_tools_leaves_the_game_playable(clone):
    clone.run()
    clone.failing = {"pip install .[dev] -c constraints.txt": 1}
    assert clone.run("test") == list(clone.failing)
    assert clone.run() == ["tenphases"]


def test_test_runs_every_check_with_pytest_last(clone):
    install = ["venv", "pip install .[dev] -c constraints.txt"]
    assert clone.run("test") == [*install, *CHECKS, "npm ci", "npm run check", "pytest -n 3"]
    assert clone.status == 0
    assert clone.run("test", "-k", "skip") == [*CHECKS, "npm run check", "pytest -n 3 -k skip"]
    assert clone.run() == ["tenphases"]


def test_a_quick_run_has_every_check_and_leaves_out_the_slow_tests(clone):
    clone.run("test")
    quick = [*CHECKS, "npm run check", "pytest -n 2 -m not slow"]
    assert clone.run("test", "--quick") == quick and clone.status == 0
    assert clone.run("test", "-x", "--quick", "tests/rooms")[-1] == f"{quick[-1]} -x tests/rooms"
    for check in quick:
        clone.failing = {check: 1}
        assert clone.run("test", "--quick") == quick and clone.status == 1


@pytest.mark.parametrize("check", [*CHECKS, "npm run check", "pytest -n 3"])
def test_one_failed_check_fails_the_run_and_stops_no_other(clone, check):
    clone.failing = {check: 1}
    assert set(clone.run("test")) >= {*CHECKS, "npm run check", "pytest -n 3"}
    assert clone.status == 1


def test_without_node_the_page_checks_are_skipped_by_name_except_in_ci(clone, capsys):
    clone.has_node = False
    assert "npm run check" not in clone.run("test")
    assert clone.status == 0
    assert re.search(r"SKIPPED page checks.*\n.*apt install nodejs", capsys.readouterr().err)
    os.environ["CI"] = "true"
    assert clone.run("test")[-1] == "pytest -n 3"
    assert clone.status == 1


@pytest.mark.parametrize("failing", [None, 0, 1, 2])
def test_the_download_is_built_apart_from_the_players_environment(clone, failing):
    steps = ["venv", "pip install .[download] -c constraints.txt --only-binary=:all:"]
    steps += ["tools.download"]
    if failing is not None:
        clone.failing, steps = {steps[failing]: 1}, steps[: failing + 1]
    assert clone.run("download") == steps
    assert clone.status == (failing is not None)
    assert not (clone.folder / ".venv").exists()


@pytest.mark.slow
def test_an_old_python_can_read_the_file_and_is_told_what_to_install():
    tree = ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))
    old = "import runpy, sys; sys.version_info = (3, 9, 1); runpy.run_path('run.py')"
    ran = subprocess.run([sys.executable, "-X", "utf8", "-c", old], cwd=ROOT, capture_output=True)
    assert ran.returncode == 1
    assert re.search("3.11 or newer, and this is 3.9.*\n.*3.11 или новее", ran.stderr.decode())


def test_each_package_that_the_tests_need_is_pinned_without_a_url():
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    pins = re.findall(r"^[^#\n].*", (ROOT / "constraints.txt").read_text("utf-8"), re.MULTILINE)
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+(; [^:/@]+)?", pin) for pin in pins)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = sum(project["optional-dependencies"].values(), project["dependencies"])
    assert {*map(name, needed)} - {*map(name, pins)} == {"tenphases"}
