"""Converting dataclasses to and from JSON, guided by their type annotations.

Every backend validates requests this way. A field's `metadata` may give the inclusive bounds `ge`
and `le` of an integer. A class that defines `from_json` and `to_json` converts itself.
"""

import json
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from tenphases.engine.refusals import Refusal, excerpt

A = TypeVar("A", covariant=True)
T = TypeVar("T")

Encode = Callable[[object], bytes]
"""The type of a function that serializes dataclasses to JSON bytes. Each backend supplies one."""

write_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

_LARGEST_NUMBER = 10**9

_Reader = Callable[[Any, str], Any]
"""The type of a function that validates and converts a JSON value.

Its arguments are the value and, for errors, the value's path, like `results.0.points`.
"""


@dataclass(frozen=True, slots=True)
class Encoded(Generic[A]):
    """An operation's answer of type `A` that has already been serialized to JSON bytes."""

    json: bytes


class NoOtherFields:
    """A base class for request bodies in which an unknown field is refused rather than ignored."""


def encode(answer: object) -> bytes:
    """Return dataclasses as JSON bytes, with every field, using only the standard library."""
    return json.dumps(answer, default=_members).encode()


def _members(value: Any) -> dict[str, object]:
    return {name: getattr(value, name) for name in _fields_by_name(value.__class__)}


def from_json(kind: type[T], value: object) -> T:
    """Build an instance of `kind` from parsed JSON. Raise a `Refusal` that names any bad field."""
    read: T = _reader(kind)(value, "")  # type: ignore[arg-type]
    return read


def to_json(value: Any) -> Any:
    """Return the value as JSON data, without the optional fields that are None."""
    if isinstance(value, str | int | float | NoneType):
        return value
    if isinstance(value, list | tuple):
        return [to_json(each) for each in value]
    if hasattr(value, "to_json"):
        return value.to_json()
    return {
        name: to_json(member)
        for name, each in _fields_by_name(value.__class__).items()
        if (member := getattr(value, name)) is not None or each.default is MISSING
    }


@cache
def _fields_by_name(kind: Any) -> dict[str, Field[Any]]:
    return {each.name: each for each in fields(kind)}


@cache
def _reader(kind: Any, least: int = -_LARGEST_NUMBER, most: int = _LARGEST_NUMBER) -> _Reader:
    if kind is Any:
        return lambda value, _: value
    if isinstance(kind, UnionType):
        choices: tuple[Any, ...] = get_args(kind)
        return _union({get_origin(k) or k: _reader(k, least, most) for k in choices})
    if (sequence := get_origin(kind)) in (list, tuple):
        return _sequence(sequence, _reader(get_args(kind)[0]))
    if hasattr(kind, "from_json"):
        return lambda value, _: kind.from_json(value)
    if issubclass(kind, Enum):
        return _plain(lambda value: value in list(kind), kind)
    if kind is int:
        return _plain(lambda value: type(value) is int and least <= value <= most)
    if kind is float:
        return _plain(lambda value: type(value) in (int, float))
    return _record(kind) if is_dataclass(kind) else _plain(lambda value: type(value) is kind)


def _plain(fits: Callable[[Any], bool], convert: Callable[[Any], Any] | None = None) -> _Reader:
    def read(value: Any, path: str) -> Any:
        if not fits(value):
            raise _refusal("field_wrong", path)
        return convert(value) if convert else value

    return read


def _union(readers: dict[Any, _Reader]) -> _Reader:
    first = next(iter(readers.values()))
    return lambda value, path: readers.get(type(value), first)(value, path)


def _sequence(kind: type, read_item: _Reader) -> _Reader:
    def read(value: Any, path: str) -> Any:
        if type(value) is not list:
            raise _refusal("field_wrong", path)
        return kind(read_item(item, f"{path}.{index}") for index, item in enumerate(value))

    return read


def _record(kind: Any) -> _Reader:
    hints, known = get_type_hints(kind), _fields_by_name(kind)
    readers = {
        name: _reader(
            hints[name],
            each.metadata.get("ge", -_LARGEST_NUMBER),
            each.metadata.get("le", _LARGEST_NUMBER),
        )
        for name, each in known.items()
    }

    def read(value: Any, path: str) -> Any:
        if type(value) is not dict:
            raise _refusal("field_wrong", path)
        members = {}
        for name, each in known.items():
            if name in value:
                members[name] = readers[name](value[name], f"{path}.{name}")
            elif each.default is MISSING:
                raise _refusal("field_missing", f"{path}.{name}")
        if issubclass(kind, NoOtherFields) and (others := [k for k in value if k not in known]):
            raise _refusal("field_unknown", f"{path}.{others[0]}")
        return kind(**members)

    return read


def _refusal(code: str, path: str) -> Refusal:
    return Refusal(code, field=excerpt(path[1:])) if path else Refusal("bad_json")
