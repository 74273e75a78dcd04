"""The import path of release 1.0. Luck lives in `tenphases.coach.luck`."""

from tenphases.coach.luck import Luck, luck

__all__ = ["Luck", "luck"]
