"""Rebuilds the tables that list and summarise rooms, after a migration rewrote rooms' events."""

import time

from sqlalchemy import Connection, select

from tenphases.rooms.upgrade.indexing import indexed
from tenphases.server.store.schema import listings, rooms
from tenphases.server.store.statements import listing_row, read_rows


def rebuild_index(connection: Connection) -> None:
    connection.execute(listings.delete())
    codes = connection.execute(select(rooms.c.code)).scalars().all()
    for code, _, index, listing in indexed(codes, lambda c: read_rows(connection, c), time.time()):
        connection.execute(rooms.update().filter_by(code=code).values(**index._asdict()))
        if listing:
            connection.execute(listings.insert().values(**listing_row(code, listing)))
