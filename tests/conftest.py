import gc

import pytest

from tests.needs import outside_cases


@pytest.fixture
def cases():
    outside_cases()


# The tests make many small objects and few cycles, so the usual pace of collection is wasted.
gc.set_threshold(50_000)
