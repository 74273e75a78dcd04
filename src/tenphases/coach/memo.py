"""Caching results by position, since reviewing a game asks many questions about each position."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tenphases.bots.appraisal import Appraisal
from tenphases.engine.view import View

F = TypeVar("F", bound=Callable[..., Any])

_MOST_KEPT = 64
"""How many results each cache holds: enough for every position met in analysing one turn."""


def per_view(function: F) -> F:
    """Cache a function whose first argument is a view, by the view's `id`: hashing one is slow."""
    kept: dict[tuple[object, ...], tuple[View, object]] = {}

    @wraps(function)
    def cached(view: View, *others: object) -> object:
        if (known := kept.get(key := (id(view), *others))) is None:
            # The view is kept too, so that no other can be given its id.
            known = view, function(view, *others)
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            kept[key] = known
        return known[1]

    return cast(F, cached)


@per_view
def appraisal_of(view: View) -> Appraisal:
    return Appraisal(view)
