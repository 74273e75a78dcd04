"""A record's bytes, as editors save them, turned into JSON data within fixed limits."""

import json
import re
from typing import Any

from tenphases.engine.refusals import BadRecord

LARGEST_RECORD_BYTES = 2_000_000
DEEPEST_NESTING = 32

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_UNFINISHED_VALUE = re.compile(r'"(?:[^"\\]++|\\.?)*+|[\w\\.+-]*+\s*+', re.DOTALL)


def read_record_bytes(saved: bytes) -> Any:
    """The data for `Game.from_record`. Reads UTF-8, -16 and -32, with or without a BOM."""
    if len(saved) > LARGEST_RECORD_BYTES:
        raise BadRecord("file_too_large", megabytes=LARGEST_RECORD_BYTES // 1_000_000)
    text = _decode(saved)
    if not text.strip():
        raise BadRecord("empty_file")
    if is_nested_too_deeply(text):
        raise BadRecord("nested_too_deeply", most=DEEPEST_NESTING)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        is_cut = _nesting(text)[1] > 0 and _UNFINISHED_VALUE.fullmatch(text, error.pos)
        code = "cut_file" if is_cut else "not_json"
        raise BadRecord(code, line=error.lineno, column=error.colno) from None
    except ValueError:  # an integer of thousands of digits
        raise BadRecord("not_a_record") from None


def is_nested_too_deeply(text: str) -> bool:
    """Asked before parsing, because the parser recurses."""
    return _nesting(text)[0] > DEEPEST_NESTING


def _nesting(text: str) -> tuple[int, int]:
    """The deepest level, and the level at the end."""
    deepest = depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
            deepest = max(deepest, depth)
        elif token[0] in ("]", "}"):
            depth -= 1
        if deepest > DEEPEST_NESTING:
            break
    return deepest, depth


def _decode(saved: bytes) -> str:
    encoding = json.detect_encoding(saved)
    try:
        return saved.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(saved):  # cut in the middle of a character
            return saved[: error.start].decode(encoding, errors="replace")
        raise BadRecord("unknown_encoding", byte=error.start) from None
