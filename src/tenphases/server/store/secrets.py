"""The keys that all of a database's servers share."""

from contextlib import suppress

from sqlalchemy import select

from tenphases.rooms.base.store import VersionConflict
from tenphases.server.store.schema import secrets
from tenphases.server.store.store import Store


async def kept_secret(store: Store, name: str, new: str) -> str:
    """The one that is stored, which is `new` if there was none."""
    with suppress(VersionConflict):
        await store.execute(secrets.insert().values(name=name, value=new))
    ((stored,),) = await store.select(select(secrets.c.value).filter_by(name=name))
    return str(stored)
