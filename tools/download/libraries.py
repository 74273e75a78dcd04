"""The libraries that go into the download, those that stay out, and the text of their licences."""

import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
_HEADING = """The licences of Python and the libraries inside Ten Phases.
Лицензии Python и библиотек, которые входят в «Десять фаз».
"""


def needed_by(name: str) -> set[str]:
    """Return the names of an installed package and of all that it needs on this system."""
    reached: list[tuple[str, str]] = [(canonicalize_name(name), "")]
    for package, extra in reached:
        for needed in map(Requirement, metadata.requires(package) or ()):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                wanted = {(canonicalize_name(needed.name), each) for each in ("", *needed.extras)}
                reached.extend(wanted.difference(reached))
    return {package for package, _ in reached}


def modules_outside(packages: set[str]) -> list[str]:
    """Return the installed top-level modules that belong to none of these packages."""
    return sorted(
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and packages.isdisjoint(map(canonicalize_name, owners))
    )


def licences(packages: set[str]) -> str:
    """Return the licences of Python, of the C libraries that it uses, and of these packages."""
    texts = {"Python": _python_licence()}
    texts["C libraries"] = Path(__file__).with_name("c-libraries.txt").read_text("utf-8")
    for package in map(metadata.distribution, sorted(packages)):
        texts[f"{package.name} {package.version}"] = _licence_of(package)
    rule = "=" * 79
    return _HEADING + "".join(f"\n{rule}\n{name}\n{rule}\n\n{text}" for name, text in texts.items())


def _licence_of(package: metadata.Distribution) -> str:
    """Raise `LookupError` if the package has no licence file, so that none is shipped without."""
    files = [
        Path(str(file.locate()))
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info") and any(map(_LICENCE_FILE.match, file.parts))
    ]
    if not files:
        raise LookupError(f"{package.name} comes with no licence file")
    return "\n".join(file.read_text("utf-8", "replace") for file in files)


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            return file.read_text("utf-8")
    raise LookupError("This Python comes with no licence file")
