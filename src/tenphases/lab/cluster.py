"""Running a simulation on a Dask cluster. The source of a user's own bot is sent to the workers."""

import pickle
import sys
import threading
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.lab.simulation import Batch, BotFailed, Job, play_games
from tenphases.lab.workers import Batches, in_order

CONNECT_SECONDS = 10

Sources = tuple[tuple[str, str, bytes], ...]
"""The modules to send to workers: each one's name, path within the current folder, and source."""

_unpacking = threading.Lock()


def on_dask(job: Job, address: str) -> Batches:
    """Play a simulation on the Dask cluster at `address`, and yield batches of results in order.

    Raise `Refusal` if Dask is missing or the cluster fails, and `BotFailed` if a bot crashes, hangs
    or moves illegally.
    """
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise Refusal("needs_dask") from None
    try:
        get_address_host_port(address)  # a client with a malformed address hangs as it closes
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refusal("no_cluster", address=excerpt(address), reason=str(error)) from None
    play = partial(_play_packed, tuple(_sources_of_this_folder()), pickle.dumps(job))
    with client:
        try:
            threads = max(sum(client.nthreads().values()), 1)  # type: ignore[no-untyped-call]
            cluster = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
            yield from in_order(cluster, play, job, threads)
        except BotFailed:
            raise
        except Exception as error:
            raise Refusal("cluster_failed", reason=f"{type(error).__name__}: {error}") from None


def _sources_of_this_folder() -> Iterator[tuple[str, str, bytes]]:
    for name, module in list(sys.modules.items()):
        stem = name.replace(".", "/")
        for path in f"{stem}.py", f"{stem}/__init__.py":
            file = Path.cwd() / path
            if getattr(module, "__file__", None) == str(file) and stem.split("/")[0] != "tenphases":
                yield name, path, file.read_bytes()


def _play_packed(sources: Sources, packed: bytes, numbers: range) -> Batch:
    with _unpacking:
        _install(sources)
        job = pickle.loads(packed)
    return play_games(job, numbers)


@lru_cache(maxsize=1)
def _install(sources: Sources) -> TemporaryDirectory[str]:
    """Write the modules to a temporary folder on this worker, and make them importable afresh.

    The folder exists for as long as the cache holds it. `Client.upload_file` would leave a
    package's modules stale when an edited bot is sent again, and pickling by value fails on a bot
    that uses `functools.cache`.
    """
    folder = TemporaryDirectory(prefix="tenphases-bot-")
    for _, path, source in sources:
        file = Path(folder.name, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(source)
    sent = {name.partition(".")[0] for name, _, _ in sources}
    for name in list(sys.modules):
        if name.partition(".")[0] in sent:
            del sys.modules[name]
    sys.path.insert(0, folder.name)
    return folder
