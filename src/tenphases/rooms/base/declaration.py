"""How an operation is declared: a method, a path, its cost, and a function with annotations.

The function's first parameter is a `Request`, or a `Visit` to the room that `{code}` names. `body`
is the request's JSON and `file` its bytes. Any other parameter is in the path, or in the query.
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
    """The allowance of its caller's address that an operation uses up, on a server."""

    NEW_ROOM = "new_room"
    CLAIM = "claim"
    LOOK_BACK = "look_back"


@dataclass(kw_only=True)
class Repeatable:
    """The body of a request that makes something, and whose answer may be lost."""

    attempt: str | None = field(
        default=None,
        metadata={"description": "A random secret. A repeat with the same one makes nothing new."},
    )

    def __post_init__(self) -> None:
        if self.attempt is not None and len(self.attempt) not in limits.ATTEMPT_LENGTHS:
            raise Refusal("field_wrong", field="attempt")


@dataclass(frozen=True, slots=True)
class Download:
    """An answer that is a file to save."""

    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    method: str
    path: str
    topic: str
    run: Function
    room_type: type[Room] | None
    parameters: dict[str, Parameter]
    """Those after the first."""
    answer: Any
    creates: bool = False
    """Whether its answer describes something new."""
    cost: Cost | None = None
    needs_password: bool = False
    """On a server that has one."""
    makes_present: bool = True
    reaches_hidden: bool = False
    """Whether it works on a room that is deleted, or a circle that is not the caller's to see."""
    has_large_body: bool = False
    is_charged: bool = True
    """Whether a server charges for its time. Reading that clock would add a tenth to a move."""

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return its arguments, checked, from the parts of a request by name."""
        return {name: _read(each, given.get(name)) for name, each in self.parameters.items()}


def _answer_type(annotation: Any) -> Any:
    """Return the type of an answer's JSON, without `Encoded`, or an empty answer's None."""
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
    topic: str
    prefix: str
    operations: list[Operation] = field(default_factory=list)

    def declare(self, method: str, path: str = "", **options: Any) -> Callable[[F], F]:
        """Declare the function below as an operation. `options` are fields of `Operation`."""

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
