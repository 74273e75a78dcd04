"""Everything that one running server holds."""

from dataclasses import dataclass

from tenphases.server.limits import Allowances
from tenphases.server.rooms.registry import Rooms
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.assets import Assets


@dataclass(frozen=True, slots=True)
class Site:
    rooms: Rooms
    assets: Assets
    addresses: Addresses
    allowances: Allowances
