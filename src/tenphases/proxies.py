"""Choosing the proxy for an outgoing request. Every HTTP and WebSocket client here uses this.

The libraries' own readings of `ALL_PROXY`, `NO_PROXY` and the rest differ from each other, crash on
ordinary values, and send even `localhost` to the proxy.
"""

from contextlib import suppress
from functools import partial
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx
from socksio import SOCKSError

from tenphases.engine.refusals import Refusal, excerpt

CALL_FAULTS = (httpx.HTTPError, httpx.InvalidURL, SOCKSError)
"""The exceptions of a failed httpx request. `SOCKSError` escapes when a SOCKS proxy hangs up."""

_LOCAL_DOMAINS = ("localhost", "local", "localdomain", "lan", "home", "home.arpa", "internal")
# With socks5h the proxy resolves host names: a host that is blocked here may not resolve here.
_SOCKS = "socks5h"
_PORTS = {"http": 80, "https": 443, _SOCKS: 1080}


def proxy_for(url: str) -> str | None:
    """Return the URL of the proxy to use for an http(s) URL, or None to connect directly.

    Raise `Refusal` if the proxy setting is malformed or of an unsupported kind.
    """
    settings = getproxies()  # the environment's, or else those of Windows or macOS
    try:
        target = urlsplit(url)
        host, port = (target.hostname or "").rstrip("."), target.port or _PORTS[target.scheme]
    except ValueError:  # the call itself will say what is wrong
        return None
    exceptions = settings.get("no", "").lower().replace(",", " ").split()
    if is_local(host) or any(_is_excepted(host, port, each) for each in exceptions):
        return None
    for name in (target.scheme, "all", "socks"):
        if written := settings.get(name, "").strip():
            return _read_proxy(written, name)
    return None


def is_local(host: str) -> bool:
    """Return whether a host name or an IP address belongs to this machine or a private network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or any(_is_within(host, each) for each in _LOCAL_DOMAINS)


def http_client(url: str, seconds: float) -> httpx.Client:
    """Return an HTTP client that uses the proxy for `url`, with a timeout of `seconds` per step."""
    return httpx.Client(transport=_Transport(proxy=proxy_for(url)), timeout=seconds)


def async_http_client(proxy: str | None) -> httpx.AsyncClient:
    """Return an async HTTP client that uses `proxy`, a result of `proxy_for`.

    It has no timeout and no limit on connections, so the caller must limit both.
    """
    transport = httpx.AsyncHTTPTransport(proxy=proxy, limits=httpx.Limits(max_connections=None))
    return httpx.AsyncClient(transport=transport, timeout=None)


class _Transport(httpx.HTTPTransport):
    """A transport whose connect timeout also covers the SOCKS handshake, as httpcore's does not."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        def trace(event: str, about: dict[str, Any]) -> None:
            if event == "socks.setup_socks5_connection.started":
                stream, seconds = about["stream"], request.extensions["timeout"]["connect"]
                stream.read = partial(stream.read, timeout=seconds)

        request.extensions = {**request.extensions, "trace": trace}
        return super().handle_request(request)


def _read_proxy(written: str, setting: str) -> str:
    scheme, _, place = written.rpartition("://")
    # Python gives the system's SOCKS proxy as http:// on macOS, and as socks4:// on Windows.
    is_socks = setting == "socks" or scheme.lower().startswith("socks")
    kind = _SOCKS if is_socks else scheme.lower() or "http"
    with suppress(ValueError, httpx.InvalidURL):
        proxy = httpx.URL(f"{kind}://{place}")
        if kind in _PORTS and proxy.host and 0 < (port := proxy.port or _PORTS[kind]) < 65_536:
            host = f"[{proxy.host}]" if ":" in proxy.host else proxy.raw_host.decode()
            user, _, password = proxy.userinfo.decode().partition(":")
            return f"{kind}://{f'{user}:{password}@' if user else ''}{host}:{port}"
    shown = f"{scheme}{'://' if scheme else ''}{place.rpartition('@')[2]}"  # with no password
    raise Refusal("bad_proxy", variable=f"{setting.upper()}_PROXY", text=excerpt(shown))


def _is_excepted(host: str, port: int, entry: str) -> bool:
    """Return whether one entry of NO_PROXY covers the host and port.

    An entry is `*`, a network, or a domain or address with an optional port.
    """
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.replace("[", "").replace("]", ""), strict=False)
    with suppress(ValueError):
        named = urlsplit(entry if "://" in entry else f"//{entry}")
        domain = (named.hostname or "").strip("*.")
        return entry == "*" or (named.port in (None, port) and _is_within(host, domain))
    return False


def _is_within(host: str, domain: str) -> bool:
    return f".{host}".endswith(f".{domain}")
