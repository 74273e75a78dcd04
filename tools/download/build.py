"""Freeze the installed game with PyInstaller, and pack it with its licences.

| system | form | why |
|---|---|---|
| Windows | one file | it runs even from inside a zip that was never unpacked |
| macOS | one file | Gatekeeper asks once, and not for each library in a folder |
| Linux | a folder | it starts sooner, and needs no /tmp that lets programs run |
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from .archive import archive_name, pack
from .libraries import licences, modules_outside, needed_by
from .older_macs import install_older_wheels

_ROOT = Path(__file__).resolve().parents[2]
_WORK = _ROOT / "build" / "download"
_ICON = _ROOT / "src" / "tenphases" / "web" / "icons" / "icon-512.png"
_LIBRARIES = "_internal"

_COLLECTED = (
    # Their sources too: Alembic reads the migrations, and `tenphases site` packs both packages.
    "--collect-all=tenphases",
    "--collect-all=xlsxwriter",
    "--copy-metadata=xlsxwriter",
    # These import their parts by name.
    "--collect-submodules=uvicorn",
    "--collect-submodules=websockets",
)
_UNUSED = ("_uuid", "curses", "tkinter")  # each would bring a C library


def build() -> Path:
    """Build this system's archive in dist/, and return its path."""
    packages, folder = needed_by("tenphases"), _WORK / "tenphases"
    if sys.platform == "darwin":
        install_older_wheels(packages)
    # PyInstaller's own loader is in the program too.
    notices = licences(packages - {"tenphases"} | {"pyinstaller"})
    shutil.rmtree(_WORK, ignore_errors=True)
    command = [sys.executable, "-m", "PyInstaller", "--name=tenphases", "--log-level=WARN"]
    command += [f"--workpath={_WORK / 'parts'}", f"--specpath={_WORK}", "--noupx", *_COLLECTED]
    command += [f"--exclude-module={name}" for name in (*_UNUSED, *modules_outside(packages))]
    subprocess.run([*command, *_form(folder), Path(__file__).with_name("entry.py")], check=True)

    # Every Linux has this library, whose licence would oblige us to offer its source.
    (folder / _LIBRARIES / "libgcc_s.so.1").unlink(missing_ok=True)
    shutil.copy(_ROOT / "LICENSE", folder / "LICENSE.txt")
    (folder / "THIRD-PARTY-LICENSES.txt").write_text(notices, "utf-8")
    archive = _ROOT / "dist" / archive_name(sys.platform, platform.machine())
    pack(folder, archive)
    print(f"Built {archive}: {archive.stat().st_size / 1e6:.0f} MB", flush=True)
    return archive


def _form(folder: Path) -> list[str]:
    """Return the flags with which PyInstaller leaves this system's program in the folder."""
    one_file = ["--onefile", f"--distpath={folder}"]
    forms = {
        "win32": [*one_file, f"--icon={_ICON}"],
        # Otherwise the loader passes Ctrl-C on, and a second Ctrl-C cuts the server's stop short.
        "darwin": [*one_file, "--bootloader-ignore-signals"],
    }
    # GNU Readline is under the GPL. Without it, the terminal game has no history of typed lines.
    linux = ["--exclude-module=readline", "--strip", f"--contents-directory={_LIBRARIES}"]
    return forms.get(sys.platform, [*linux, f"--distpath={folder.parent}"])
