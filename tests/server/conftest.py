import pytest

from tests.needs import lacking
from tests.server.postgres import Postgres, find_postgres
from tests.servers import SeededServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """With every setting at its default."""
    with SeededServer(tmp_path_factory.mktemp("server") / "games.db") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="session")
def hasty(tmp_path_factory):
    """With little patience for absent people and idle tables."""
    limits = {
        "SOCKET_GRACE_SECONDS": 0.2,
        "CALL_GRACE_SECONDS": 0.4,
        "ABSENCE_SECONDS": 0.3,
        "HEARTBEAT_SECONDS": 0.2,
        "IDLE_SECONDS": 1,
    }
    with SeededServer(tmp_path_factory.mktemp("hasty") / "games.db", limits=limits) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="session")
def postgres():
    if not (programs := find_postgres()):
        lacking("PostgreSQL", "apt-get install postgresql")
    with Postgres(programs) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "games.db"
    return request.getfixturevalue("postgres").new_database()
