"""The recipe in docs/hosting.md, run on a real nginx."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from websockets.sync.client import connect

from tests.needs import ROOT, lacking
from tests.server.people import eventually
from tests.servers import Server, free_port

NAME = "cards.example.org"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxy(tmp_path):
    """The port of an nginx in front of a server that allows each address two tables."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx or not shutil.which("openssl"):
        lacking("nginx and openssl", "apt-get install nginx-light openssl")
    make_key = "openssl req -x509 -newkey rsa:2048 -nodes -keyout cards.key -out cards.pem -subj"
    subprocess.run(
        [*make_key.split(), f"/CN={NAME}"], cwd=tmp_path, check=True, capture_output=True
    )

    flags, port = ("--public-url", f"https://{NAME}"), free_port()
    with Server(tmp_path / "games.db", *flags, limits={"NEW_ROOMS": (2, 3600)}) as server:
        page = (ROOT / "docs" / "hosting.md").read_text("utf-8")
        (recipe,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
        recipe = recipe.replace(":8010", f":{server.port}").replace("/etc/ssl/", "")
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {folders}\n{recipe} }}"
        )
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", tmp_path / "nginx.conf"]) as process:
            try:
                yield port
            finally:
                process.terminate()


def test_a_table_works_through_nginx(proxy):
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    origin = f"https://{NAME}"

    def browser():
        return httpx.Client(
            base_url=f"https://127.0.0.1:{proxy}",
            headers={"Host": NAME, "Origin": origin},
            verify=trusting,
            trust_env=False,
            timeout=30,
        )

    def create(client, **headers):
        return client.post("/api/tables", json={"name": "Аня"}, headers=headers)

    def page():
        with suppress(httpx.ConnectError):
            return web.get("/")

    with browser() as web:
        assert f"wss://{NAME}" in eventually(page).headers["Content-Security-Policy"]
        made = create(web).json()
        path = f"/api/tables/{made['code']}"
        url = f"wss://127.0.0.1:{proxy}{path}/live"
        with connect(url, ssl=trusting, origin=origin, proxy=None) as socket:
            socket.send(json.dumps({"token": made["token"]}))
            socket.recv(30)
            web.post(f"{path}/seats", json={"name": "Boris"})
            assert "Boris" in socket.recv(30)

        largest = web.post("/api/records/summary", content=b" " * 2_000_000)
        assert largest.json()["code"] == "empty_file"
        assert web.get("/metrics").status_code == 404
        assert create(web, Origin="https://evil.test").status_code == 403
        # A client cannot name its own address to get round a limit.
        assert create(web, **{"X-Forwarded-For": "10.0.0.1"}).status_code == 201
        assert create(web, **{"X-Forwarded-For": "10.0.0.2"}).status_code == 429
