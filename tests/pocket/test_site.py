"""`tenphases site`, and the workflow that publishes it."""

import json

from typer.testing import CliRunner

from tenphases.cli import app
from tenphases.pocket.runtime import VERSION
from tenphases.pocket.site import site_files
from tests.needs import PYODIDE, ROOT, lacking


def site(*arguments):
    return CliRunner().invoke(app, ["site", *map(str, arguments)])


def files_in(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_npm_brings_the_pyodide_that_the_tests_use(runtime, tmp_path):
    assert json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"] == VERSION
    built = site(tmp_path / "новый" / "site")
    if "could not fetch" in built.stderr:
        lacking("a package index", "a connection to the internet")
    assert files_in(tmp_path / "новый" / "site") == site_files(runtime)


def test_a_rebuild_replaces_the_earlier_one_and_nothing_else(runtime, tmp_path):
    for name in ("index.html", "CNAME", "app-0123456789ab/main.js", "app-notes/todo.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"old")
    assert site(tmp_path, "--pyodide", PYODIDE).exit_code == 0
    others = {"CNAME": b"old", "app-notes/todo.txt": b"old"}
    assert files_in(tmp_path) == site_files(runtime) | others


def test_what_stops_a_build_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / "package.json").write_text('{"version": "0.27.1"}')
    before, new = files_in(tmp_path), tmp_path / "site"
    monkeypatch.setenv("PATH", "")
    for arguments, said in [
        ([tmp_path], "holds another site"),
        ([new], "Install Node.js"),
        ([new, "--pyodide", tmp_path], f"does not hold Pyodide {VERSION}: version 0.27.1"),
        ([new, "--pyodide", new], "does not hold Pyodide"),
        ([tmp_path / "index.html", "--pyodide", PYODIDE], "could not be written"),
    ]:
        result = site(*arguments)
        assert (result.exit_code, files_in(tmp_path)) == (1, before)
        assert said in result.stderr
