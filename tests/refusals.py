import pytest

from tenphases import Refusal


def refused_with(code, kind=Refusal):
    """Like `pytest.raises`, for a refusal with that code."""
    return pytest.raises(kind, check=lambda refusal: refusal.code == code)
