"""Keep the macOS download working on systems older than the one that builds it."""

import platform
import re
import subprocess
import sys
from importlib import metadata

_OLDEST_MACOS = 11


def needs_newer_macos(package: metadata.Distribution) -> bool:
    """Return whether the installed wheel was made for a macOS newer than the oldest we support."""
    versions = re.findall(r"^Tag: .*macosx_(\d+)_", package.read_text("WHEEL") or "", re.MULTILINE)
    return min(map(int, versions), default=0) > _OLDEST_MACOS


def install_older_wheels(packages: set[str]) -> None:
    """Replace each such wheel: pip prefers the newest system's, and orjson has one for macOS 15."""
    for package in filter(needs_newer_macos, map(metadata.distribution, packages)):
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-deps"]
        command += [f"--platform=macosx_{_OLDEST_MACOS}_0_{platform.machine()}"]
        command += ["--only-binary=:all:", f"--target={package.locate_file('')}"]
        subprocess.run([*command, f"{package.name}=={package.version}"], check=True)
