"""The archive: its name on each system, and how it is packed and unpacked."""

import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

PROGRAM = "tenphases.exe" if sys.platform == "win32" else "tenphases"


def archive_name(system: str, processor: str) -> str:
    """Return the file's name for a `sys.platform` and a `platform.machine()`."""
    is_arm = processor.lower() in ("arm64", "aarch64")
    if system == "darwin":
        return "tenphases-macos.zip" if is_arm else "tenphases-macos-intel.zip"
    rare = "-arm64" if is_arm else ""
    return f"tenphases-windows{rare}.zip" if system == "win32" else f"tenphases-linux{rare}.tar.gz"


def pack(folder: Path, archive: Path) -> None:
    """Write the folder's files to the archive.

    A zip has them at its top, since Windows and macOS make a folder for it. `tar` makes none.
    """
    archive.parent.mkdir(parents=True, exist_ok=True)
    if archive.suffix == ".zip":
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder)
        return
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(folder, archive.name.removesuffix(".tar.gz"), filter=_without_owner)


def unpack(archive: Path, folder: Path) -> Path:
    """Unpack the archive into the folder, with its files' modes. Return the program's path."""
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as packed:
            for member in packed.infolist():
                Path(packed.extract(member, folder)).chmod(member.external_attr >> 16)
        return folder / PROGRAM
    with tarfile.open(archive) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
        packed.extractall(folder)
    return folder / archive.name.removesuffix(".tar.gz") / PROGRAM


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
