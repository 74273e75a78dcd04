"""What has been worked out about the latest views, since a review asks much about each."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tenphases.bots.appraisal import Appraisal
from tenphases.engine.view import View

F = TypeVar("F", bound=Callable[..., Any])

_MOST_KEPT = 64
"""More than the steps of any turn and of its alternatives."""


def per_view(function: F) -> F:
    """Cache a function of a view by which object the view is, since hashing one is slow."""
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
