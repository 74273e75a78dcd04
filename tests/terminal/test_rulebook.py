"""The rules in words."""

from tenphases import Rules
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.text.rulebook import rulebook
from tests.engine.positions import dealt
from tests.terminal.prompt import tenphases, write


def test_changed_card_values_are_listed_only_where_points_count():
    values = {"low": 1, "skip": 15, "wild": 22}
    classic, home = (Rules.preset(name, card_points=values) for name in ("classic", "home"))
    assert rules_in_brief("en", classic) == "Classic rules. Cards 1 to 9: 1 point. Wild: 22 points."
    assert rules_in_brief("ru", classic).endswith("Карты от 1 до 9: 1 очко. WILD: 22 очка.")
    assert rules_in_brief("en", home) == "Home rules."


def test_the_rulebook_quotes_the_games_own_card_values(tmp_path):
    game = dealt("", preset="classic", card_points={"skip": 40})
    shown = tenphases("play", "--resume", "--file", write(tmp_path / "game", game), typed=["rules"])
    assert "40 for a Skip, 25 for a Wild" in " ".join(shown.stdout.split())


def test_a_head_start_is_mentioned_only_where_one_can_be_given():
    def topics(**switches):
        chapters = rulebook(Rules.preset(**switches))
        return [paragraph.topic for chapter in chapters for paragraph in chapter.paragraphs]

    assert "head_start" in topics()
    assert "head_start" not in topics(always_advance=True) + topics(phases=["run7"])
