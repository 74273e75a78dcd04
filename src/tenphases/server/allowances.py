"""Rate limits and connection limits for each client IP address."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from tenphases.rooms.base.declaration import Cost
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.loop_time import LoopTime

_REMEMBERED_ADDRESSES = 100_000


class Rate:
    """A rate limit for each address: `most` uses in `seconds`, refilled evenly (a token bucket)."""

    def __init__(self, code: str, most: int, seconds: float) -> None:
        self._code = code
        self._cost = seconds / most
        self._seconds = seconds
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, address: str) -> None:
        """Raise `HttpRefusal` (429) if the address has no use left, without counting a use."""
        wait = self._full_at.get(address, 0) + self._cost - self._seconds - time.monotonic()
        if wait > 0:
            raise HttpRefusal(429, self._code, retry_after=math.ceil(wait))

    def spend(self, address: str) -> None:
        """Count one use by the address. Raise `HttpRefusal` (429) if it has none left."""
        self.check(address)
        self._full_at[address] = max(self._full_at.pop(address, 0), time.monotonic()) + self._cost
        if len(self._full_at) > _REMEMBERED_ADDRESSES:
            self._full_at.popitem(last=False)


class Allowances:
    """All of the server's limits for each client address. `factor` multiplies every limit."""

    def __init__(self, factor: int) -> None:
        def rate(code: str, most: int, seconds: float) -> Rate:
            return Rate(code, most * factor, seconds)

        self.wrong_codes = rate("too_many_wrong_codes", *limits.WRONG_CODES)
        self.doubtful_wrong_codes = rate("too_many_wrong_codes", *limits.WRONG_CODES)
        """The limit on wrong room codes in requests that another site's page may have sent.

        They are counted apart, so that such a page cannot use up the visitor's own limit.
        """
        self.by_cost = {
            Cost.NEW_ROOM: rate("too_many_rooms", *limits.NEW_ROOMS),
            Cost.CLAIM: rate("too_many_requests", *limits.CLAIMS),
            Cost.LOOK_BACK: rate("too_many_requests", *limits.LOOK_BACKS),
        }
        self.passwords = rate("too_many_passwords", *limits.PASSWORDS)
        self.qr_codes = rate("too_many_requests", *limits.QR_CODES)
        self.subscriptions = rate("too_many_requests", *limits.SUBSCRIPTIONS)
        self.phone_requests = rate("too_many_requests", *limits.PHONE_REQUESTS)
        self.phone_moves = rate("too_many_requests", *limits.PHONE_MOVES)
        self.phone_blocks = rate("too_many_requests", *limits.PHONE_BLOCKS)
        self.loop_time = LoopTime(factor)
        self._most_sockets = limits.SOCKETS_PER_ADDRESS * factor
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._sockets[address] >= self._most_sockets:
            raise HttpRefusal(429, "too_many_sockets")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def counted_address(host: str) -> str:
    """Return the address under which the limits count a client at `host`.

    An IPv6 address is cut to its /64 prefix, since one household has a whole /64.
    """
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
