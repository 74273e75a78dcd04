"""Secret keys that are stored in the database, so that all of its server processes share them."""

from contextlib import suppress

from sqlalchemy import select

from tenphases.rooms.base.store import VersionConflict
from tenphases.server.store.schema import secrets
from tenphases.server.store.store import Store


async def kept_secret(store: Store, name: str, new: str) -> str:
    """Return the secret stored under `name`, first storing `new` there if there is none."""
    with suppress(VersionConflict):
        await store.execute(secrets.insert().values(name=name, value=new))
    ((stored,),) = await store.select(select(secrets.c.value).filter_by(name=name))
    return str(stored)
