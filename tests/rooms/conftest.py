import pytest

from tests.rooms.memory import Memory, Process


@pytest.fixture
def limit(monkeypatch):
    """Change limits of rooms for one test: `limit(LISTED_GAMES=2)`."""

    def change(**values):
        for name, value in values.items():
            monkeypatch.setattr(Process.limits, name, value)

    return change


@pytest.fixture
def memory():
    return Memory()
