"""The server's own Prometheus metrics, which `/metrics` reports beside memory and CPU time."""

from collections.abc import Iterable
from functools import cache

from prometheus_client import Counter, Gauge, Histogram

from tenphases.rooms.base.entries import Entry

ROOMS = Gauge("tenphases_rooms_in_memory", "Tables, pads and circles in memory")
SOCKETS = Gauge("tenphases_sockets", "Open sockets")
DISK_FREE = Gauge("tenphases_disk_free_bytes", "Free space on the disk of the SQLite file")
ENTRIES = Counter("tenphases_entries", "Entries committed, such as moves", ["kind"])
REFUSALS = Counter("tenphases_refusals", "Requests refused", ["status"])
DAMAGED = Counter("tenphases_damaged_rooms", "Attempts to open a damaged table or pad")
STORE_FAILURES = Counter("tenphases_store_failures", "Calls to the database that failed")
PUSHES = Counter("tenphases_pushes", "Pushes, by the service's status or the fault", ["outcome"])
COMMIT_SECONDS = Histogram("tenphases_commit_seconds", "Time to commit the waiting changes")

_entries_of = cache(ENTRIES.labels)


def count_entries(entries: Iterable[Entry]) -> None:
    for entry in entries:
        _entries_of(entry.kind).inc()
