"""Collecting the web page's files to be served, and hashing them to name the release.

The hash is part of the files' addresses, so that no cache can mix two releases.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from tenphases.text import LANGUAGES, messages

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}

_WEB = Path(__file__).parent
_TEMPLATES = ("index.html", "manifest.webmanifest")
_STYLES = (
    *("base", "cards", "sheets", "pages", "board", "seats", "round-table", "race", "podium"),
    *(
        "head-start",
        "pad",
        "circle",
        "lookback",
        "solo",
        "daily",
        "path",
        "rewards",
        "pocket",
        "big-screen",
    ),
)
"""The style sheets in cascade order. They are sent as one file, which compresses better."""
# The page is sent only the messages that it uses: keys with these prefixes, and keys in its files.
_WORD_FAMILIES = {
    *("page", "event", "card", "card_object", "color", "parity", "group", "bot"),
    *("rules", "switch", "preset", "phase_list"),
}
_QUOTED_KEY = re.compile(rb'"(\w+\.[\w.]+)"')
_COMMENT_LINES = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\r?$", re.M)
_STATIC_IMPORT = re.compile(rb'^(?:(?:import|export)\b[^";()=]*\bfrom|import)\s*"(\.[^"]+)"', re.M)


def page_files() -> dict[str, bytes]:
    """Return the web page's files by path, with one style sheet and each language's texts."""
    files = {
        path.relative_to(_WEB).as_posix(): _content(path)
        for path in _WEB.rglob("*")
        if path.suffix in MEDIA_TYPES
    }
    files["styles.css"] = b"".join(files.pop(f"styles/{name}.css") for name in _STYLES)
    quoted = {key.decode() for content in files.values() for key in _QUOTED_KEY.findall(content)}
    for language in LANGUAGES:
        said = {
            key: message
            for key, message in messages(language).items()
            if key in quoted or key.partition(".")[0] in _WORD_FAMILIES
        }
        words = json.dumps(said, ensure_ascii=False, separators=(",", ":"))
        files[f"text/{language}.json"] = words.encode()
    return files


def _content(path: Path) -> bytes:
    """Return a file's bytes, with whole-line comments blanked if it is a script or a style sheet.

    Comments are a fifth of what a phone would load. Blank lines keep tracebacks' line numbers
    right.
    """
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _COMMENT_LINES.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


def hash_of(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, hashlib.sha256(content).digest()) for name, content in files.items())
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]


def filled_templates(
    files: Mapping[str, bytes], *, release: str, root: str, static: str, main: str, head: str = ""
) -> dict[str, bytes]:
    """Return `index.html` and the web manifest, by name, with their `{{placeholders}}` filled in.

    `static` is the URL under which `files` are served, `main` the script among them that starts the
    page, `root` the site's base URL, and `head` any extra HTML for the page's head.
    """
    links = (f'<link rel="modulepreload" href="{static}/{name}">' for name in _modules(files, main))
    blanks = {"release": release, "root": root, "static": static, "main": main, "head": head}
    blanks["preloads"] = "".join(links)
    return {
        name: re.sub(
            r"\{\{(\w+)\}\}", lambda blank: blanks[blank[1]], files[name].decode()
        ).encode()
        for name in _TEMPLATES
    }


def _modules(files: Mapping[str, bytes], main: str) -> list[str]:
    """Return the script `main` and every module that it loads through static imports."""
    reached = [main]
    for name in reached:
        for relative in _STATIC_IMPORT.findall(files.get(name, b"")):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative.decode()))
            if target not in reached:
                reached.append(target)
    return reached
