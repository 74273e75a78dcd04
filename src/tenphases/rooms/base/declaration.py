"""Declaring an operation (an API call): an HTTP method, a path, a cost and an annotated function.

The function's first parameter is a `Request`, or a `Visit` to the room that `{code}` names. A
parameter named `body` gets the request's JSON, and one named `file` gets its bytes. Any other
parameter comes from the path or the query string.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from inspect import Parameter, signature
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.json_types import Encoded, from_json
from tenphases.rooms.base.room import Room

Function = Callable[..., Awaitable[Any]]
F = TypeVar("F", bound=Function)

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,100})(?:\.0+)?")


class Cost(StrEnum):
    """The rate limit that an operation counts against. A server keeps each one per IP address."""

    NEW_ROOM = "new_room"
    CLAIM = "claim"
    LOOK_BACK = "look_back"


@dataclass(kw_only=True)
class Repeatable:
    """The body of a request that creates something, and is safe to retry if the answer is lost.

    `attempt` is an idempotency key: a repeat with the same key creates nothing new.
    """

    attempt: str | None = field(
        default=None,
        metadata={"description": "A random secret. A repeat with the same one makes nothing new."},
    )

    def __post_init__(self) -> None:
        if self.attempt is not None and len(self.attempt) not in limits.ATTEMPT_LENGTHS:
            raise Refusal("field_wrong", field="attempt")


@dataclass(frozen=True, slots=True)
class Download:
    """An operation's answer that is a file for the caller to save, rather than JSON."""

    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Operation:
    """One API call: its route, the function that runs it, and how a backend must treat it."""

    name: str
    method: str
    path: str
    topic: str
    run: Function
    room_type: type[Room] | None
    parameters: dict[str, Parameter]
    """The parameters of the `run` function by name, apart from its first (the request or visit)."""
    answer: Any
    creates: bool = False
    """Whether the operation creates something, so that a server answers with status 201."""
    cost: Cost | None = None
    needs_password: bool = False
    """Whether the caller must give the server's password, if the server has one."""
    makes_present: bool = True
    reaches_hidden: bool = False
    """Whether the operation also works on a deleted room, or a circle hidden from the caller."""
    has_large_body: bool = False
    is_charged: bool = True
    """Whether a server counts the operation's running time against the caller's rate limit.

    Moves are exempt, because measuring the time would make each one a tenth slower.
    """

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the keyword arguments for `run`, parsed from the request's parts in `given`.

        Raise a `Refusal` if a part is missing or has the wrong type.
        """
        return {name: _read(each, given.get(name)) for name, each in self.parameters.items()}


def _answer_type(annotation: Any) -> Any:
    """Return the type of the JSON in an answer: the annotation without `Encoded` or `| None`."""
    if NoneType in get_args(annotation):
        annotation = get_args(annotation)[0]
    return get_args(annotation)[0] if get_origin(annotation) is Encoded else annotation


def _read(parameter: Parameter, value: Any) -> Any:
    if parameter.name == "body":
        return from_json(parameter.annotation, value)
    if value is None and parameter.default is Parameter.empty:
        raise Refusal("field_missing", field=parameter.name)
    if value is None or parameter.annotation not in (int, int | None):
        return value
    if not (number := _WHOLE_NUMBER.fullmatch(str(value).strip())):
        raise Refusal("field_wrong", field=parameter.name)
    return int(number[1])


@dataclass(frozen=True, slots=True)
class Group:
    """A set of operations that share an OpenAPI tag (`topic`) and a path prefix."""

    topic: str
    prefix: str
    operations: list[Operation] = field(default_factory=list)

    def declare(self, method: str, path: str = "", **options: Any) -> Callable[[F], F]:
        """Return a decorator that adds a function to this group as an operation.

        `options` are further fields of `Operation`.
        """

        def add(run: F) -> F:
            declared = signature(run)
            (first, *others), answer = declared.parameters.values(), declared.return_annotation
            self.operations.append(
                Operation(
                    name=run.__name__,
                    method=method,
                    path=self.prefix + path,
                    topic=self.topic,
                    run=run,
                    room_type=next(iter(get_args(first.annotation)), None),
                    parameters={p.name: p.replace(kind=Parameter.KEYWORD_ONLY) for p in others},
                    answer=_answer_type(answer),
                    **options,
                )
            )
            return run

        return add
