"""The import path of release 1.0. Hints live in `tenphases.coach.hints`."""

from tenphases.coach.hints import Hint, hint

__all__ = ["Hint", "hint"]
