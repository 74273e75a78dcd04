import pytest

from tenphases.terminal import saves
from tenphases.terminal.keyboard import Keyboard


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saves.platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    return tmp_path / "terminal"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def at_a_terminal(monkeypatch):
    def live(keyboard, screen):
        keyboard._screen, keyboard.is_live, keyboard._readline = screen, True, None

    monkeypatch.setattr(Keyboard, "__init__", live)
