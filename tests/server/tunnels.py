"""A server whose `cloudflared` is a stand-in."""

import os
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import psutil

from tests.server.people import eventually, http
from tests.servers import Server


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class SharedServer(Server):
    def __init__(self, folder, *flags, mode="usual", env=None, limits=None):
        self.folder = folder
        (folder / "mode").write_text(mode)
        make_key = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        make_key += " -keyout tunnel.key -out tunnel.pem -subj /CN=localhost"
        make_key += " -addext subjectAltName=DNS:localhost"
        subprocess.run(make_key.split(), cwd=folder, check=True, capture_output=True)
        script = Path(__file__).with_name("stand_in_tunnel.py")
        # Not `exec`: ending the tunnel must end what its script has started, too.
        (folder / "cloudflared").write_text(
            f'#!/bin/sh\n{shlex.join(map(str, [sys.executable, script, folder]))} "$@"\n'
        )
        (folder / "cloudflared").chmod(0o755)
        found = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "no_proxy": "[::1]"}
        found["SSL_CERT_FILE"] = str(folder / "tunnel.pem")
        self.tls = ssl.create_default_context(cafile=found["SSL_CERT_FILE"])
        limits = {"TUNNEL_PAUSE_SECONDS": (0.1, 1)} | (limits or {})
        flags = flags or ["--share"]
        super().__init__(folder / "games.db", *flags, env=found | (env or {}), limits=limits)

    def about(self):
        return http.get(f"{self.url}/api/about").json()

    def link(self, other_than=None):
        return eventually(lambda: (link := self.about()["address"]) != other_than and link)

    def guest(self, address="127.0.0.2"):
        link = self.link()
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=link, transport=transport, headers={"Origin": link}, timeout=30
        )

    @property
    def tunnels(self):
        return list(map(int, (self.folder / "pids").read_text().split()))
