"""Everything that one running server holds."""

from dataclasses import dataclass

from tenphases.server.allowances import Allowances
from tenphases.server.password import Password
from tenphases.server.phones.cookie import PhoneCookie
from tenphases.server.rooms.backend import ServerBackend
from tenphases.server.sharing.tunnel import Tunnel
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.assets import Assets


@dataclass(frozen=True, slots=True)
class ServerState:
    backend: ServerBackend
    assets: Assets
    addresses: Addresses
    allowances: Allowances
    tunnel: Tunnel | None
    password: Password | None
    phone_cookie: PhoneCookie
