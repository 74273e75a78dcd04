import pytest

from tests.needs import outside_cases


@pytest.fixture
def cases():
    outside_cases()
