"""The parts of the download that need no build. `python3 run.py download` checks the rest."""

import io
import os
import sys
import zipfile
from importlib import metadata

import pytest

from tools.download import archive, entry, libraries, older_macs

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux's download does this")


@pytest.mark.parametrize(
    ("system", "processor", "name"),
    [
        ("win32", "AMD64", "tenphases-windows.zip"),
        ("darwin", "arm64", "tenphases-macos.zip"),
        ("darwin", "x86_64", "tenphases-macos-intel.zip"),
        ("linux", "x86_64", "tenphases-linux.tar.gz"),
        ("linux", "aarch64", "tenphases-linux-arm64.tar.gz"),
    ],
)
def test_each_system_has_its_own_archive(system, processor, name):
    assert archive.archive_name(system, processor) == name


@pytest.mark.parametrize("name", ["tenphases-macos.zip", "tenphases-linux.tar.gz"])
def test_an_unpacked_program_can_still_be_run(tmp_path, name):
    (built := tmp_path / "built").mkdir()
    (built / archive.PROGRAM).touch(0o755)
    archive.pack(built, packed := tmp_path / "dist" / name)
    assert os.access(archive.unpack(packed, tmp_path / "Загрузки"), os.X_OK)
    if packed.suffix == ".zip":
        with zipfile.ZipFile(packed) as opened:
            assert opened.namelist() == [archive.PROGRAM]


def test_only_what_the_game_needs_goes_in():
    needed = libraries.needed_by("tenphases")
    assert {"uvicorn", "pydantic-core", "email-validator"} <= needed  # the last through an extra
    outside = set(libraries.modules_outside(needed))
    assert {"numpy", "dask", "psycopg", "psutil", "pytest"} <= outside
    assert outside.isdisjoint({"tenphases", "pydantic_core", "xlsxwriter"})


def test_each_library_comes_with_its_licence():
    text = libraries.licences(libraries.needed_by("tenphases") - {"tenphases"})
    for words in ("PYTHON SOFTWARE FOUNDATION", "OpenSSL", "John McNamara", "Mozilla Public"):
        assert words in text


def test_a_library_with_no_licence_stops_the_build(tmp_path, monkeypatch):
    (about := tmp_path / "bare-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: bare\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(LookupError, match="bare"):
        libraries.licences({"bare"})


@pytest.mark.parametrize(
    ("systems", "is_too_new"),
    [
        (["any"], False),
        (["macosx_11_0_arm64"], False),
        (["macosx_15_0_arm64"], True),
        (["macosx_15_0_arm64", "macosx_10_15_universal2"], False),
    ],
)
def test_a_wheel_that_an_older_mac_cannot_load_is_noticed(tmp_path, systems, is_too_new):
    (tmp_path / "WHEEL").write_text("".join(f"Tag: cp313-cp313-{each}\n" for each in systems))
    assert older_macs.needs_newer_macos(metadata.PathDistribution(tmp_path)) == is_too_new


@pytest.fixture
def started(monkeypatch):
    """The arguments of each `tenphases` command that the program has run."""
    commands = []
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "argv", ["tenphases"])
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    monkeypatch.setattr("tenphases.cli.main", lambda: commands.append(sys.argv[1:]))
    return commands


@on_linux
@pytest.mark.parametrize(("typed", "meant"), [([], ["serve", "--lan"]), (["play"], ["play"])])
def test_with_no_arguments_it_serves_the_home_network(started, typed, meant):
    sys.argv += typed
    entry.main()
    assert started == [meant]


@on_linux
@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_other_programs_get_the_users_own_library_path(started, own):
    os.environ["LD_LIBRARY_PATH"] = "/game/_internal"
    if own:
        os.environ["LD_LIBRARY_PATH_ORIG"] = own
    entry.main()
    assert os.environ.get("LD_LIBRARY_PATH") == own


@on_linux
@pytest.mark.parametrize("has_terminal", [False, True])
def test_opened_from_a_file_manager_it_moves_to_a_terminal(
    started, tmp_path, monkeypatch, has_terminal
):
    for name, script in ("gnome-terminal", "exit 1"), ("xterm", 'echo "$@" >"$0.asked"'):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    os.environ.update(DISPLAY=":0", PATH=str(tmp_path))
    monkeypatch.setattr(os, "isatty", lambda _: has_terminal)
    entry.main()
    asked = [each.read_text() for each in tmp_path.glob("*.asked")]
    assert (len(started), asked) == ((1, []) if has_terminal else (0, [f"-e {sys.executable}\n"]))


@pytest.mark.parametrize(
    ("failure", "shown"),
    [(SystemExit(1), ""), (SystemExit("No room"), "No room"), (ImportError("No DLL"), "No DLL")],
)
def test_a_failure_stays_on_the_screen_until_enter(started, capsys, failure, shown):
    def fail():
        raise failure

    with pytest.raises(SystemExit, match="1"):
        entry.stay_open_after_failure(fail)
    said = capsys.readouterr().err
    assert shown in said and "Press Enter" in said and "Нажмите Enter" in said
    assert sys.stdin.read() == ""


def test_a_clean_stop_closes_the_window(started):
    entry.stay_open_after_failure(sys.exit)
    assert sys.stdin.read() == "\n"
