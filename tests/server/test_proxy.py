"""The recipes for a reverse proxy, each run on the real program."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from socket import create_connection

import httpx
import pytest
from websockets.sync.client import connect

from tests.needs import ROOT, lacking
from tests.server.people import eventually
from tests.servers import Server, free_port

NAME = "cards.example.org"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx(folder, port, server):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        lacking("nginx and openssl", "apt-get install nginx-light openssl")
    make_key = "openssl req -x509 -newkey rsa:2048 -nodes -keyout cards.key -out cards.pem -subj"
    subprocess.run([*make_key.split(), f"/CN={NAME}"], cwd=folder, check=True, capture_output=True)
    page = (ROOT / "docs" / "hosting" / "nginx.md").read_text("utf-8")
    (recipe,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}")
    recipe = recipe.replace(":8010", f":{server.port}").replace("/etc/ssl/", "")
    folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log off; {folders}\n{recipe} }}"
    )
    return [program, "-p", folder, "-c", folder / "nginx.conf"]


def caddy(folder, port, server):
    """Return the command that runs compose.yaml's Caddyfile, with a certificate of Caddy's own."""
    if not shutil.which("caddy"):
        lacking("Caddy", "apt-get install caddy")
    options = f"""admin off
        local_certs
        skip_install_trust
        auto_https disable_redirects
        https_port {port}
        default_bind 127.0.0.1
        default_sni {NAME}
        servers {{
            protocols h1 h2
        }}"""
    recipe = (ROOT / "deploy" / "Caddyfile").read_text()
    recipe = recipe.replace("game:8010", f"127.0.0.1:{server.port}")
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{recipe}")
    home = [f"{name}={folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")]
    return [
        "env",
        *home,
        f"TENPHASES_NAME={NAME}",
        "caddy",
        "run",
        "--config",
        folder / "Caddyfile",
    ]


@pytest.fixture(params=[nginx, caddy])
def proxy(request, tmp_path):
    """The port of a proxy in front of a server that allows each address two tables."""
    flags, port = ("--public-url", f"https://{NAME}"), free_port()
    with (
        Server(tmp_path / "games.db", *flags, limits={"NEW_ROOMS": (2, 3600)}) as server,
        subprocess.Popen(request.param(tmp_path, port, server)) as process,
    ):
        try:
            yield port
        finally:
            process.terminate()


def test_a_table_works_through_a_proxy(proxy):
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    origin = f"https://{NAME}"

    def browser(address="127.0.0.1"):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{proxy}",
            headers={"Host": NAME, "Origin": origin},
            transport=httpx.HTTPTransport(verify=trusting, local_address=address),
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
        url, line = f"wss://{NAME}{path}/live", create_connection(("127.0.0.1", proxy))
        with connect(url, sock=line, ssl=trusting, origin=origin) as socket:
            socket.send(json.dumps({"token": made["token"]}))
            socket.recv(30)
            web.post(f"{path}/seats", json={"name": "Boris"})
            assert "Boris" in socket.recv(30)

        largest = web.post("/api/records/summary", content=b" " * 2_000_000)
        assert largest.json()["code"] == "not_json"  # and not "too large"
        for spelling in ("/metrics", "/%6detrics", "/metrics?a"):
            assert web.get(spelling).status_code == 404
        assert create(web, Origin="https://evil.test").status_code == 403
        # A client cannot name its own address to get round a limit.
        assert create(web, **{"X-Forwarded-For": "10.0.0.1"}).status_code == 201
        assert create(web, **{"X-Forwarded-For": "10.0.0.2"}).status_code == 429
    with browser("127.0.0.2") as neighbour:  # the server can tell one visitor from another
        assert create(neighbour).status_code == 201
