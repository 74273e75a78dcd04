"""JSON from outside, read with a limit on its nesting."""

import json
import re
from typing import Any

from tenphases.engine.refusals import Refusal

DEEPEST_NESTING = 32

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)


def read_json(written: bytes, **options: Any) -> Any:
    """`json.loads`, which reads UTF-8, -16 and -32, with or without a byte-order mark."""
    may_be_deep = written.count(b"[") + written.count(b"{") > DEEPEST_NESTING
    return json.loads(written, cls=_ShallowDecoder if may_be_deep else None, **options)


class _ShallowDecoder(json.JSONDecoder):
    """Nesting is checked first: in a browser, the parser's recursion would end Python for good."""

    def decode(self, s: str, *more: Any) -> Any:
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(s):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > DEEPEST_NESTING:
                raise Refusal("nested_too_deeply", most=DEEPEST_NESTING)
        return super().decode(s, *more)
