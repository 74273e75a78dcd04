"""The page's files as the server sends them, read once."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from tenphases.engine.refusals import Refusal
from tenphases.web.files import MEDIA_TYPES, filled_templates, hash_of, page_files
from tenphases.web.pocket_site import BUILD_FOLDER, SERVICE_WORKER

_POCKET_PAGES = ("index.html", SERVICE_WORKER)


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


def read_pocket_site(folder: Path) -> dict[str, Asset]:
    """Return, by path, the files of the static site that `tenphases site` built in `folder`.

    Any other file in the folder is left out.
    """
    try:
        files = {
            name: (folder / name).read_bytes() for name in (*_POCKET_PAGES, "manifest.webmanifest")
        }
        for path in folder.glob("*/**/*"):
            inside = path.relative_to(folder)
            if BUILD_FOLDER.fullmatch(inside.parts[0]) and path.is_file():
                files[inside.as_posix()] = path.read_bytes()
    except OSError:
        raise Refusal("not_a_pocket_site", place=str(folder)) from None
    # Whatever `--server` it was built with, it shares this server's storage and leads back here.
    # The tag has no quotes, since the service worker holds the page as a JSON string.
    for name in _POCKET_PAGES:
        files[name] = files[name].replace(b"<head>", b"<head><meta name=server content=/ >", 1)
    return {
        name: Asset(
            content, MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        )
        for name, content in files.items()
    }
