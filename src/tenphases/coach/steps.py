"""Slow work in short steps, so that a browser can show progress and play on between them."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[float, None, T]
"""Yields the share of the work that is done, and returns its result."""


def finished(steps: Steps[T]) -> T:
    """Take all the steps at once, and return the result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
