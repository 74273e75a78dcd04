"""Reading a rival's hand from what they take and refuse."""

import pytest

from tenphases import Card
from tenphases.bots import reading
from tenphases.bots.counting import Count
from tenphases.bots.reading import FEATURE_VALUES, Reading
from tenphases.engine.phase_lists import STANDARD
from tests.engine.positions import dealt


def gifts(phase, cards):
    """Seat 0 has taken a green 9 and discarded a yellow 12."""
    view = dealt("", "", up="G9", moves="take, discard Y12", phases=[phase]).view(1)
    return [Reading(view, Count(view), 0).gift(Card.parse(card)) for card in cards.split()]


@pytest.mark.parametrize("phase", ["set4+set4", "set6+set2"])
def test_a_set_wants_more_of_what_it_took_and_none_of_what_it_discarded(phase):
    taken, unknown, discarded = gifts(phase, "R9 R6 R12")
    assert taken > 3 * unknown > 9 * discarded


def test_a_run_has_had_its_fill_of_a_number_that_it_took():
    taken, unknown = gifts("run8", "R9 R6")
    assert unknown > 5 * taken


def test_a_colour_group_wants_the_colour_that_it_took():
    taken, discarded = gifts("color7", "G1 Y9")
    assert taken > 5 * discarded


def test_the_shipped_file_has_a_factor_for_each_value_of_each_feature():
    assert list(reading.factors()) == [str(phase) for phase in STANDARD]
    for fitted in reading.factors().values():
        for factors in (fitted["gift"], fitted["offer"]):
            assert tuple(map(len, factors)) == FEATURE_VALUES
            assert min(map(min, factors)) > 0


@pytest.mark.slow
def test_a_short_refit_learns_the_same_lesson():
    pytest.importorskip("numpy")
    from tenphases.bots.fit_reading import fit

    shipped = dict(reading.factors())
    try:
        assert fit(games=8) != shipped
        taken, discarded = gifts("set4+set4", "R9 R12")
        assert taken > 3 * discarded
    finally:
        reading.factors.cache_clear()
