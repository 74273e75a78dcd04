import pytest

from tenphases.rooms import limits
from tests.rooms.memory import Memory


@pytest.fixture
def limit(monkeypatch):
    """Change limits of rooms for one test: `limit(LISTED_GAMES=2)`."""

    def change(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return change


@pytest.fixture
def memory():
    return Memory()
