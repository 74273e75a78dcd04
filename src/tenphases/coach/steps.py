"""Slow work as a generator of short steps, so that a browser can show progress and stay usable."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[float, None, T]
"""A generator that yields the share of its work done so far, from 0 to 1, and returns a result."""


def finished(steps: Steps[T]) -> T:
    """Run the generator to its end, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
