"""How an operation is declared: a method, a path, and a function whose annotations say the rest.

Its first parameter is a `Host`, or a `Visit` to the room that `{code}` names. `body` is the
request's JSON and `file` its bytes. Any other parameter is in the path, or else in the query.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args, get_origin

from tenphases.engine.refusals import Refusal
from tenphases.rooms.json_types import Encoded, from_json
from tenphases.rooms.room import Room

Function = Callable[..., Awaitable[Any]]
F = TypeVar("F", bound=Function)

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,100})(?:\.0+)?")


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
    creates: bool
    """Whether its answer describes something new."""
    is_visit: bool
    """Whether its caller counts as present in the room."""
    run: Function
    room_type: type[Room] | None
    parameters: dict[str, Parameter]
    """Those after the first."""
    answer: Any

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Its arguments, checked, from the parts of a request by name."""
        return {name: _read(each, given.get(name)) for name, each in self.parameters.items()}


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

    def declare(
        self, method: str, path: str = "", *, creates: bool = False, is_visit: bool = True
    ) -> Callable[[F], F]:
        def add(run: F) -> F:
            declared = signature(run)
            (first, *others), answer = declared.parameters.values(), declared.return_annotation
            self.operations.append(
                Operation(
                    name=run.__name__,
                    method=method,
                    path=self.prefix + path,
                    topic=self.topic,
                    creates=creates,
                    is_visit=is_visit,
                    run=run,
                    room_type=next(iter(get_args(first.annotation)), None),
                    parameters={p.name: p.replace(kind=Parameter.KEYWORD_ONLY) for p in others},
                    answer=get_args(answer)[0] if get_origin(answer) is Encoded else answer,
                )
            )
            return run

        return add
