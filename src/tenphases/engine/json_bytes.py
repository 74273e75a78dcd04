"""Parsing untrusted JSON, with a limit on how deeply it is nested."""

import json
import re
from typing import Any

from tenphases.engine.refusals import Refusal

DEEPEST_NESTING = 32

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def read_json(written: bytes, **options: Any) -> Any:
    """Parse JSON bytes with `json.loads`. Raise `Refusal` if they are nested too deeply.

    The bytes may be UTF-8, -16 or -32, with or without a byte-order mark.
    """
    may_be_deep = written.count(b"[") + written.count(b"{") > DEEPEST_NESTING
    return json.loads(written, cls=_ShallowDecoder if may_be_deep else None, **options)


class _ShallowDecoder(json.JSONDecoder):
    """A JSON decoder that refuses deep nesting before it parses.

    In a browser, the parser's recursion would crash the Python interpreter for good.
    """

    def decode(self, s: str, *more: Any) -> Any:
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(s):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > DEEPEST_NESTING:
                raise Refusal("nested_too_deeply", most=DEEPEST_NESTING)
        return super().decode(s, *more)
