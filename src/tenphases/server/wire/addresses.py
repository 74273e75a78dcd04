"""Where the server listens, and by which names it may be called."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

from tenphases.engine.refusals import Refusal, excerpt

FIRST_PORT = 8010
EVERY_ADDRESS = "0.0.0.0"

_PORTS_TRIED = 100
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain")
# Adapters of containers, virtual machines and tunnels, which a phone cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vnic|wg|zt)|docker|hamachi|hyper-v"
    r"|ipsec|nordlynx|parallels|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun|wireguard"
    r"|zerotier"
)
# As Linux and macOS name real adapters, and as Windows describes them.
_PHYSICAL = re.compile(r"^(en[0-9opsx]|eth|wl)|ethernet|gbe|wi-?fi|wireless|802\.11")


@dataclass(slots=True)
class Addresses:
    """The addresses and host names at which a running server can be reached."""

    bound: ipaddress.IPv4Address | ipaddress.IPv6Address
    port: int
    public: str | None
    names: frozenset[str]
    shared: str | None = None
    """The public URL that a tunnel program gives this server, or None while none works."""

    @classmethod
    def of(cls, listener: socket.socket, host: str, public: str | None) -> "Addresses":
        bound, port = listener.getsockname()[:2]
        machine = socket.gethostname().lower()
        names = {machine.partition(".")[0] + suffix for suffix in _HOME_SUFFIXES}
        names |= {machine, "localhost", host.lower(), urlsplit(public or "").hostname or machine}
        return cls(ipaddress.ip_address(bound), port, public, frozenset(names))

    @property
    def own(self) -> str:
        """The URL for a browser on this machine."""
        loopback = "127.0.0.1" if self.bound.version == 4 else "::1"
        return _url(loopback if self.bound.is_unspecified else str(self.bound), self.port)

    @property
    def home(self) -> list[str]:
        """The URLs on the home network, the likeliest first. Not cached: a laptop changes Wi-Fi."""
        if self.bound.is_unspecified:
            return [_url(each, self.port) for each in _home_addresses()]
        return [] if self.bound.is_loopback else [self.own]

    @property
    def for_guests(self) -> list[str]:
        return [self.public] if self.public else [*filter(None, [self.shared]), *self.home]

    @property
    def outside(self) -> str | None:
        return self.public or self.shared

    def is_our_host(self, host: str) -> bool:
        return _is_among(host, self.names, self.shared)

    def is_our_origin(self, origin: str, host: str) -> bool:
        """Whether an `Origin` header names our own page. Another port counts as another site."""
        return origin.lower() in (f"http://{host}".lower(), f"https://{host}".lower(), self.outside)


@lru_cache(256)
def _is_among(host: str, names: frozenset[str], shared: str | None) -> bool:
    """Whether a `Host` header is one of `names`, the tunnel's name, or a bare IP address.

    DNS rebinding needs a name that somebody else owns, so a bare address is always safe.
    """
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        is_named = name in names or name == urlsplit(shared or "").hostname
        return is_named or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def read_public_url(typed: str) -> str:
    """Return a typed URL as a browser writes it in `Origin`. Refuse one with a path."""
    try:
        url = urlsplit(typed.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise Refusal("bad_public_url", text=excerpt(typed)) from None
    usual = {"http": 80, "https": 443}.get(url.scheme)
    if not usual or not name or url.path.strip("/") or url.query or url.fragment or url.username:
        raise Refusal("bad_public_url", text=excerpt(typed))
    return _url(name, None if port == usual else port, url.scheme)


def listen(host: str, port: int | None) -> socket.socket:
    """Return a listening socket. If `port` is None, take the first free one from 8010."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    ports = range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            if host == EVERY_ADDRESS:
                # Windows and macOS allow this beside a listener on loopback, which the
                # machine's own browser would then reach in our place.
                socket.create_server(("127.0.0.1", candidate)).close()
            listener = socket.create_server((host, candidate), family=family, dualstack_ipv6=both)
        except (OSError, TypeError) as error:
            number = getattr(error, "errno", None)
            # Windows answers "access denied" for ports that it has set aside.
            if number == errno.EADDRINUSE or (port is None and number == errno.EACCES):
                continue
            raise Refusal("cannot_listen", host=excerpt(host), reason=str(error)) from None
        # Accepted sockets inherit this; asyncio's own loop would not set it on them.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise Refusal("port_taken", port=ports[0])


def _home_addresses() -> list[str]:
    found = [
        (_doubt_about(adapter.nice_name.lower()), ipaddress.ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (doubt, not str(ip).startswith("192.168."), not ip.is_private, str(ip))
        for doubt, ip in found
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    )
    return list(dict.fromkeys(address for *_, address in ranked))


def _doubt_about(adapter: str) -> int:
    return 2 if _VIRTUAL.search(adapter) else 0 if _PHYSICAL.search(adapter) else 1


def _url(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"
