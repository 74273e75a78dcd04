"""The page's files, read once and served under a hash of them all, so no cache can go stale."""

import gzip
import hashlib
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import orjson

from tenphases.text import LANGUAGES, messages

_WEB = Path(__file__).parents[2] / "web"
# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_TEMPLATES = ("index.html", "manifest.webmanifest")
_STATIC_IMPORT = re.compile(rb'^(?:(?:import|export)\b[^";()=]*\bfrom|import)\s*"(\.[^"]+)"', re.M)


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    def __init__(self) -> None:
        files = {
            path.relative_to(_WEB).as_posix(): path.read_bytes()
            for path in _WEB.rglob("*")
            if path.suffix in _TYPES
        }
        for language in LANGUAGES:
            words = orjson.dumps(messages(language), option=orjson.OPT_SORT_KEYS)
            files[f"text/{language}.json"] = words
        self.release = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]

        static = f"/static/{self.release}"
        links = (f'<link rel="modulepreload" href="{static}/{name}">' for name in _modules(files))
        blanks = {"{{static}}": static, "{{release}}": self.release, "{{preloads}}": "".join(links)}
        for name in _TEMPLATES:
            for blank, filling in blanks.items():
                files[name] = files[name].replace(blank.encode(), filling.encode())
        self.files = {name: Asset(each, _TYPES[Path(name).suffix]) for name, each in files.items()}


def _modules(files: dict[str, bytes]) -> list[str]:
    """`main.js` and all that it reaches by static imports."""
    reached = ["main.js"]
    for name in reached:
        for relative in _STATIC_IMPORT.findall(files.get(name, b"")):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative.decode()))
            if target not in reached:
                reached.append(target)
    return reached
