"""Every limit and waiting time in one place. `docs/hosting.md` states them."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from tenphases.server.errors import Declined

BODY_BYTES = 16_384
HEADER_BYTES = 65_536
MESSAGE_BYTES = 1_024
NAME_LENGTH = 40
ENTRIES_PER_ROOM = 100_000
PAD_ROUNDS = 200
CLAIMS_PER_TABLE = 7
LISTED_OPENINGS = 60
WAITING_REVIEWS = 8
WAITING_RECORDS = 32
SOCKETS_PER_SEAT = 20
SPECTATORS_PER_ROOM = 100
SOCKETS_PER_ADDRESS = 500
UNSENT_MESSAGES = 64

# So many, in so many seconds.
NEW_ROOMS = (1_000, 3_600)
WRONG_CODES = (120, 600)
CLAIMS = (60, 600)
LOOK_BACKS = (300, 600)
QR_CODES = (300, 600)
SOCKET_MESSAGES = (100, 10)

REQUEST_SECONDS = 30.0
GREETING_SECONDS = 10.0
SLOW_READER_SECONDS = 10.0
STORE_SECONDS = 5.0
RETRY_SECONDS = 1.0
TICKET_SECONDS = 600.0
SUMMARY_SECONDS = 30.0
SOCKET_GRACE_SECONDS = 4.0
CALL_GRACE_SECONDS = 30.0
HEARTBEAT_SECONDS = 5.0
REPORT_SECONDS = 2.5 * HEARTBEAT_SECONDS
TAKEOVER_SECONDS = 2.0
IDLE_SECONDS = 300.0
LOBBY_SECONDS = 7 * 86_400.0

_REMEMBERED_ADDRESSES = 100_000


class Rate:
    """An allowance for each address that refills evenly: `most` uses in `seconds`."""

    def __init__(self, code: str, most: int, seconds: float) -> None:
        self._code = code
        self._cost = seconds / most
        self._seconds = seconds
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def check(self, address: str) -> None:
        wait = self._full_at.get(address, 0) + self._cost - self._seconds - time.monotonic()
        if wait > 0:
            raise Declined(429, self._code, retry_after=math.ceil(wait))

    def spend(self, address: str) -> None:
        self.check(address)
        self._full_at[address] = max(self._full_at.pop(address, 0), time.monotonic()) + self._cost
        if len(self._full_at) > _REMEMBERED_ADDRESSES:
            self._full_at.popitem(last=False)


class Allowances:
    """What one address may do. `factor` multiplies all of it."""

    def __init__(self, factor: int) -> None:
        self.new_rooms = Rate("too_many_rooms", NEW_ROOMS[0] * factor, NEW_ROOMS[1])
        self.wrong_codes = Rate("too_many_wrong_codes", WRONG_CODES[0] * factor, WRONG_CODES[1])
        self.claims = Rate("too_many_requests", CLAIMS[0] * factor, CLAIMS[1])
        self.look_backs = Rate("too_many_requests", LOOK_BACKS[0] * factor, LOOK_BACKS[1])
        self.qr_codes = Rate("too_many_requests", QR_CODES[0] * factor, QR_CODES[1])
        self._most_sockets = SOCKETS_PER_ADDRESS * factor
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._sockets[address] >= self._most_sockets:
            raise Declined(429, "too_many_sockets")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def counted_address(host: str) -> str:
    """One household has a whole IPv6 /64, so that counts as one address."""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
