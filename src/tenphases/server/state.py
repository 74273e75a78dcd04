"""Everything that one running server holds."""

from dataclasses import dataclass

from tenphases.server.allowances import Allowances
from tenphases.server.disk import Disk
from tenphases.server.listener import Listener
from tenphases.server.operator import OperatorSecret
from tenphases.server.password import Password
from tenphases.server.phones.cookie import PhoneCookie
from tenphases.server.rooms.backend import ServerBackend
from tenphases.server.sharing.switch import TunnelSwitch
from tenphases.server.sharing.tunnel import Tunnel
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.assets import Asset, Assets


@dataclass(frozen=True, slots=True)
class ServerState:
    backend: ServerBackend
    assets: Assets
    pocket: dict[str, Asset]
    """The files, by path, of the static site that plays offline. Empty without `--pocket`."""
    addresses: Addresses
    listener: Listener
    allowances: Allowances
    sharing: TunnelSwitch
    disk: Disk | None
    """What checks the free space and makes the backups of the SQLite file. None on PostgreSQL."""
    operator: OperatorSecret
    password: Password | None
    phone_cookie: PhoneCookie

    @property
    def tunnel(self) -> Tunnel | None:
        return self.sharing.tunnel
