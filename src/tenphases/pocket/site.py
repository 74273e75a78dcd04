"""Builds the static site that runs the game in a browser, with no server.

The site holds the page, our Python code, and Pyodide to run that code.
"""

import ast
import base64
import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from html import escape
from importlib import metadata
from pathlib import Path

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.pocket.runtime import zipped
from tenphases.web.files import filled_templates, hash_of, page_files
from tenphases.web.pocket_site import BUILD_FOLDER, POCKET_POLICY, SERVICE_WORKER

_PACKAGE = Path(__file__).parents[1]
_RUN_IN_A_BROWSER = ("engine", "bots", "text", "coach", "rooms", "pocket")


def read_server_url(typed: str) -> str:
    """Return the `--server` flag's value as a link to a game server. Refuse an invalid one.

    The link is a URL, or a path on the static site's own host.
    """
    url = typed.strip()
    if not url.startswith("/") and "://" not in url:
        url = f"https://{url}"
    if not re.fullmatch(r"(?i:https?://[\w.-]+(:[0-9]+)?)?(/(?!/)\S*)?", url):
        raise Refusal("bad_server_url", text=excerpt(typed))
    return url


def site_files(runtime: Mapping[str, bytes], server: str | None = None) -> dict[str, bytes]:
    """Return the static site's files by path, each after all the files that it refers to.

    `runtime` has Pyodide's files. `server` is the URL to which the site's "Play with friends" link
    leads.
    """
    runtime_folder = f"pyodide-{hash_of(runtime)}"
    modules = package_files() | _library_files("XlsxWriter")
    package = zipped({name: _without_docstrings(name, each) for name, each in modules.items()})
    page = page_files()
    needed = {**runtime, "tenphases.zip": package}
    checks = {name: {"size": len(each), "hash": _integrity(each)} for name, each in needed.items()}
    python = {"folder": runtime_folder, "files": checks}
    page |= {"pocket/tenphases.zip": package, "pocket/python.json": json.dumps(python).encode()}

    release = hash_of(page)
    folder = f"app-{release}"
    head = f'<meta http-equiv="Content-Security-Policy" content="{POCKET_POLICY}">'
    head += f'<meta name="server" content="{escape(server)}">' if server else ""
    head += f'<script type="module" async src="{folder}/pocket/spawn.js"></script>'
    index, manifest = filled_templates(
        page, release=release, root="./", static=folder, main="pocket/main.js", head=head
    ).values()
    script = page.pop("pocket/service-worker.js")
    for unused in ("index.html", "manifest.webmanifest", "types.js"):
        del page[unused]
    files = {f"{runtime_folder}/{name}": content for name, content in runtime.items()}
    files |= {f"{folder}/{name}": content for name, content in page.items()}

    # The page itself is in the script, so it always belongs with these files.
    hashes = {name: _integrity(content) for name, content in sorted(files.items())}
    site = json.dumps({"release": release, "index": index.decode(), "files": hashes})
    return files | {
        ".nojekyll": b"",
        "manifest.webmanifest": manifest,
        "index.html": index,
        SERVICE_WORKER: f"const SITE = {site};\n".encode() + script,
    }


def package_files() -> dict[str, bytes]:
    paths = [path for part in _RUN_IN_A_BROWSER for path in (_PACKAGE / part).rglob("*")]
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in [
            *(_PACKAGE / f"{name}.py" for name in ("__init__", "version", "workbook")),
            *paths,
        ]
        if path.suffix in (".py", ".json")
    }


def _library_files(name: str) -> dict[str, bytes]:
    """Return, by path, the modules and the licence of an installed library in pure Python."""
    return {
        file.as_posix(): file.read_binary()
        for file in metadata.files(name) or ()
        if ".." not in file.parts and (file.suffix == ".py" or file.name.startswith("LICENSE"))
    }


def _without_docstrings(name: str, content: bytes) -> bytes:
    """Return a Python file with its docstrings emptied, to download less. Line numbers stay."""
    if not name.endswith(".py"):
        return content
    lines = content.splitlines(keepends=True)
    for node in ast.walk(ast.parse(content)):
        match node:
            case ast.Expr(ast.Constant(str()), lineno=first, end_lineno=int(last)):
                start = lines[first - 1][: node.col_offset]
                lines[first - 1 : last] = [start + b'""\n', *[b"\n"] * (last - first)]
    return b"".join(lines)


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds somebody else's site. An earlier build of ours is fine."""
    if (folder / "index.html").exists() and not _builds_in(folder):
        raise Refusal("site_folder_taken", place=str(folder))


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the site into a folder, replacing an earlier build. Any other file there stays."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    wanted = {name.partition("/")[0] for name in files}
    for build in _builds_in(folder):
        if build.name not in wanted:
            shutil.rmtree(build)


def _builds_in(folder: Path) -> list[Path]:
    return [each for each in folder.iterdir() if BUILD_FOLDER.fullmatch(each.name)]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
