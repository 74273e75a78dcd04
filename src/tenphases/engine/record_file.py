"""Reads the bytes of a saved game record as JSON, within limits on size and nesting."""

import json
from typing import Any

from tenphases.engine.json_bytes import read_json
from tenphases.engine.refusals import BadRecord, Refusal

LARGEST_RECORD_BYTES = 2_000_000


def read_record_bytes(saved: bytes) -> Any:
    """Return a record file's JSON data, for `Game.from_record`.

    Raise `BadRecord` if the file is empty, too large, or not JSON in UTF-8, -16 or -32.
    """
    if not saved:
        raise BadRecord("empty_file")
    if len(saved) > LARGEST_RECORD_BYTES:
        raise BadRecord("file_too_large", megabytes=LARGEST_RECORD_BYTES // 1_000_000)
    try:
        return read_json(saved, strict=False)
    except Refusal as refusal:
        raise BadRecord.of(refusal) from None
    except UnicodeDecodeError as error:
        raise BadRecord("unknown_encoding", byte=error.start) from None
    except json.JSONDecodeError as error:
        raise BadRecord("not_json", line=error.lineno, column=error.colno) from None
    except ValueError:  # a number of more digits than Python reads
        raise BadRecord("not_a_record") from None
