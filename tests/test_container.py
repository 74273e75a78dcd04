"""What the Dockerfile, compose.yaml and the Caddyfile must agree on. Nothing is built."""

import ipaddress
import json
import re
import subprocess
import sys

import pytest
import typer
import yaml

from tenphases.cli import app
from tests.needs import ROOT
from tests.servers import Server

DOCKERFILE = (ROOT / "Dockerfile").read_text("utf-8").replace("\\\n", "")
SETTINGS = dict(re.findall(r"(TENPHASES_\w+)=(\S+)", DOCKERFILE))
# As Compose reads it when no optional variable is set.
COMPOSE = yaml.safe_load(
    re.sub(r"\$\{\w+:-(.*?)\}", r"\1", (ROOT / "compose.yaml").read_text("utf-8"))
)
GAME, CADDY = COMPOSE["services"]["game"], COMPOSE["services"]["caddy"]


def test_the_server_knows_each_setting():
    known = {flag.envvar for flag in typer.main.get_command(app).commands["serve"].params}
    assert {*SETTINGS, *GAME["environment"]} <= known


def test_only_caddy_is_reached_from_outside_and_only_caddy_is_believed():
    assert "ports" not in GAME
    address = CADDY["networks"]["default"]["ipv4_address"]
    assert GAME["environment"]["TENPHASES_PROXIES"] == address
    (network,) = COMPOSE["networks"]["default"]["ipam"]["config"]
    assert ipaddress.ip_address(address) in ipaddress.ip_network(network["subnet"])
    assert ipaddress.ip_address(address) not in ipaddress.ip_network(network["ip_range"])


def test_caddy_reads_our_file_and_calls_the_images_port():
    assert "./deploy:/etc/caddy:ro" in CADDY["volumes"]
    recipe = (ROOT / "deploy" / "Caddyfile").read_text("utf-8")
    assert f"reverse_proxy game:{SETTINGS['TENPHASES_PORT']}\n" in recipe


def test_the_games_are_on_a_volume():
    assert f"games:{SETTINGS['TENPHASES_DATABASE'].rpartition('/')[0]}" in GAME["volumes"]


@pytest.mark.slow
def test_the_health_check_fails_once_the_database_is_gone(tmp_path):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .*? CMD (.*)", DOCKERFILE, re.M)[1])
    with Server(tmp_path / "games.db") as server:
        command, env = [sys.executable, *arguments], {"TENPHASES_PORT": str(server.port)}
        assert subprocess.call(command, env=env) == 0
        server.database.unlink()
        assert subprocess.call(command, env=env) == 1
