"""The page's files as the server sends them, read once."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from tenphases.web.files import MEDIA_TYPES, filled_templates, hash_of, page_files


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    def __init__(self) -> None:
        files = page_files()
        self.release = release = hash_of(files)
        static = f"/static/{release}"
        files |= filled_templates(files, release=release, root="/", static=static, main="main.js")
        self.files = {
            name: Asset(content, MEDIA_TYPES[PurePosixPath(name).suffix])
            for name, content in files.items()
        }
