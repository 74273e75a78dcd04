"""The wheel, installed on its own with only what it asks for, serves the page and a whole game."""

import os
import re
import subprocess
import sys
import time
import venv
from contextlib import contextmanager, suppress

import httpx
import pytest

from tenphases import Game
from tenphases.pocket.runtime import runtime_files
from tenphases.pocket.site import site_files
from tests.needs import PYODIDE, ROOT, lacking
from tests.servers import free_port

pytestmark = pytest.mark.slow

WEB = ROOT / "src" / "tenphases" / "web"
APART = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def run(*command, cwd, **options):
    ran = subprocess.run(
        command, cwd=cwd, env=APART, capture_output=True, encoding="utf-8", timeout=300, **options
    )
    if ran.returncode and "NewConnectionError" in ran.stdout + ran.stderr:
        lacking("a package index", "a connection to the internet")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def install(folder):
    """Returns the `tenphases` command of a new environment."""
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT, cwd=folder)
    venv.create(folder / "env", symlinks=os.name != "nt")
    pip = sys.executable, "-m", "pip", "--python", folder / "env"
    pins = "-c", ROOT / "constraints.txt"
    run(*pip, "install", "--no-compile", *pins, *folder.glob("*.whl"), cwd=folder)
    return scripts / "tenphases"


@contextmanager
def serving(tenphases, folder):
    port = free_port()
    command = [tenphases, "--port", str(port), "--no-browser", "--database", folder / "games.db"]
    with (
        subprocess.Popen(command, cwd=folder, env=APART) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client,
    ):
        try:
            for _ in patiently("the server to start"):
                assert server.poll() is None
                with suppress(httpx.TransportError):
                    client.get("/healthz").raise_for_status()
                    break
            yield client
        finally:
            server.terminate()


def patiently(awaited):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        yield
        time.sleep(0.01)
    pytest.fail(f"gave up waiting for {awaited}")


def check_page(client):
    page = client.get("/").raise_for_status().text
    static = re.search(r"/static/\w+", page)[0]
    for link in [*re.findall(r'(?:href|src)="(/[^"]*)"', page), f"{static}/text/ru.json"]:
        assert client.get(link).raise_for_status().content, link
    for file in WEB.rglob("*"):
        if file.suffix in (".js", ".svg", ".png"):
            sent = client.get(f"{static}/{file.relative_to(WEB).as_posix()}")
            assert sent.raise_for_status().content, file


def play_to_the_winner(client):
    def call(method, path, body=None):
        return client.request(method, f"/api/tables{path}", json=body).raise_for_status().json()

    rules = {"preset": "home", "phases": ["set3", "run4"]}
    made = call("POST", "", {"name": "Аня", "rules": rules, "settings": {"pace": "instant"}})
    client.headers["Authorization"] = f"Bearer {made['token']}"
    path = f"/{made['code']}"
    call("POST", f"{path}/seats", {"bot": "normal"})
    call("POST", f"{path}/start")
    for _ in patiently("a winner"):
        table = call("GET", path)
        if table["status"] == "finished":
            break
        if table["legal"]:
            call("POST", f"{path}/moves", {"move": table["legal"][0], "ply": table["ply"]})
    assert Game.from_record(call("GET", f"{path}/record")).winner == table["winner"]


def test_the_wheel_plays_in_the_browser_and_at_the_prompt(tmp_path):
    tenphases = install(tmp_path)
    with serving(tenphases, tmp_path) as client:
        check_page(client)
        play_to_the_winner(client)
    if PYODIDE.exists():
        run(tenphases, "site", "site", "--pyodide", PYODIDE, cwd=tmp_path)
        built = {path.name for path in (tmp_path / "site").iterdir()}
        assert built == {name.partition("/")[0] for name in site_files(runtime_files(PYODIDE))}
    flags = "--phases", "set3", "--seed", "1", "--lang", "ru", "--file", "game.json"
    assert "Побеждает" in run(tenphases, "play", *flags, input="1\n" * 999, cwd=tmp_path)
