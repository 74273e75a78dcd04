"""Everything that one running server holds."""

from dataclasses import dataclass

from tenphases.server.addresses import Addresses
from tenphases.server.assets import Assets
from tenphases.server.limits import Allowances
from tenphases.server.rooms import Rooms


@dataclass(frozen=True, slots=True)
class Site:
    rooms: Rooms
    assets: Assets
    addresses: Addresses
    allowances: Allowances
