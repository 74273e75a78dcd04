"""Caches of results for the latest views, since a review asks many questions about each view."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tenphases.bots.appraisal import Appraisal
from tenphases.engine.view import View

F = TypeVar("F", bound=Callable[..., Any])

_MOST_KEPT = 64
"""The size of each cache: more than the views of any one turn and of its alternatives."""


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
