"""Pyodide, the Python that a browser runs: where it comes from, and what the site keeps of it."""

import gzip
import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tenphases.engine.refusals import Refusal

VERSION = "314.0.7"
"""The one version of Pyodide that works: the worker uses memory snapshots, an unstable interface.

314.0.8 no longer avoids WebAssembly's garbage collection on iOS, where it has crashed Pyodide.
"""

_NPM_SECONDS = 600
_UNUSED_MODULES = (
    "_pyrepl/", "doctest.py", "http/", "imaplib.py", "multiprocessing/", "pdb.py", "pickletools.py",
    "pydoc.py", "tarfile.py", "unittest/", "wsgiref/", "xml/dom/", "xml/sax/", "xmlrpc/",
    "encodings/cp8", "encodings/cp12", "encodings/iso", "encodings/mac",
    "email/", "ftplib.py", "importlib/metadata/", "mailbox.py", "optparse.py", "smtplib.py",
)  # fmt: skip
_NOTICE = f"""Pyodide {VERSION}, under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide. It contains Python, under the PSF License.
Here its WebAssembly is compressed, and unused parts of the standard library are left out.
"""


def runtime_files(folder: Path | None) -> dict[str, bytes]:
    """Return the files of Pyodide that the site needs, from a folder or else through npm."""
    if folder:
        return _read(folder)
    npm = shutil.which("npm")
    if not npm:
        raise Refusal("pyodide_needed", version=VERSION)
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund"]
        try:
            # Its own messages say what went wrong.
            subprocess.run(
                [*command, "--loglevel", "error", f"pyodide@{VERSION}"],
                cwd=scratch,
                stdout=subprocess.DEVNULL,
                timeout=_NPM_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            raise Refusal("pyodide_not_fetched", version=VERSION) from None
        return _read(Path(scratch, "node_modules", "pyodide"))


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip archive with no dates in it, so that the same files give the same hash."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return written.getvalue()


def _read(folder: Path) -> dict[str, bytes]:
    try:
        found = json.loads((folder / "package.json").read_bytes())["version"]
        if found != VERSION:
            raise ValueError(f"version {found}")
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        with zipfile.ZipFile(folder / "python_stdlib.zip") as library:
            names = [name for name in library.namelist() if not name.startswith(_UNUSED_MODULES)]
            modules = {name: library.read(name) for name in names}
        return {
            # Some hosts do not know that .mjs is a script.
            "pyodide.js": (folder / "pyodide.mjs").read_bytes(),
            "pyodide.asm.js": (folder / "pyodide.asm.mjs").read_bytes(),
            # Some hosts compress nothing, and others would unpack a file called .gz.
            "pyodide.asm.bin": gzip.compress((folder / "pyodide.asm.wasm").read_bytes(), mtime=0),
            "python_stdlib.zip": zipped(modules),
            "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
            "NOTICE.txt": _NOTICE.encode(),
        }
    except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
        details = {"place": str(folder), "version": VERSION, "reason": str(error)}
        raise Refusal("not_pyodide", **details) from None
