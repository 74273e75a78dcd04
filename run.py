# -*- coding: utf-8 -*-
"""Ten Phases from a fresh clone. The first start makes a private environment in .venv.

python3 run.py                play in the browser; further arguments go to `tenphases`
python3 run.py test           all the checks; further arguments go to pytest, or --install-only
python3 run.py test --quick   the same, less the tests that need a browser, a process or statistics
python3 run.py download       build in dist/ this system's archive with Python inside, and check it
"""

# Even Python 2.7 must get as far as saying what to install, so the syntax here is old.
# ruff: noqa: RUF005, UP009, UP036

import sys

if sys.version_info < (3, 11):
    TOO_OLD = (
        "Ten Phases needs Python 3.11 or newer, and this is {0}.{1}.\n"
        "Для «Десяти фаз» нужен Python 3.11 или новее, а это {0}.{1}.\n"
        "Install it from / Установите его с сайта https://www.python.org/downloads/"
    )
    sys.exit(TOO_OLD.format(*sys.version_info))

import contextlib
import hashlib
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
STAMP = VENV / "installed.json"
PIP = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
PIP_INSTALL = (PYTHON,) + PIP + ("-e",)
FOR_TESTS = (".[dev]", "-c", "constraints.txt")
# Only wheels: a player has no compiler, and a Python newer than these versions may have no wheels.
TESTED_VERSIONS = (".", "-c", "constraints.txt", "--only-binary=:all:")
ANY_VERSIONS = (".", "--prefer-binary")
FOR_THE_DOWNLOAD = (".[download]", "-c", "constraints.txt", "--only-binary=:all:")
IS_USABLE = """import sys, importlib.util as util
sys.exit(sys.version_info < (3, 11) or not util.find_spec("pip"))"""

INSTALLING = """Installing into .venv. This needs the internet once, and takes a minute or two.
Идёт установка в папку .venv. Интернет нужен один раз, это займёт минуту-другую."""
OTHER_VERSIONS = """The tested versions did not install on this Python. Trying newer ones.
Проверенные версии не установились на этот Python. Пробуем более новые."""
NO_VENV = """Python could not make an environment in .venv. It needs its venv module:
Python не смог создать окружение в папке .venv. Для этого нужен модуль venv:
  Debian, Ubuntu, Mint: sudo apt install python{0}.{1}-venv
  Windows, macOS: https://www.python.org/downloads/"""
NOT_OURS = """Something else made .venv, and it has no pip or too old a Python. Move it away.
Папку .venv создала другая программа: в ней нет pip или слишком старый Python. Уберите её."""
NOT_INSTALLED = """The installation failed: see above. Check the internet and run this again.
Установка не удалась, причина указана выше. Проверьте интернет и запустите ещё раз."""
NO_NODE = """page checks (tsc, Biome): they need Node.js. Для них нужен Node.js. Install it with:
  sudo apt install nodejs npm | brew install node | winget install OpenJS.NodeJS.LTS"""


def tell(message):
    # type: (str) -> None
    with contextlib.suppress(OSError):  # a full or broken stderr is no reason to stop
        sys.stderr.write(message + "\n")
        sys.stderr.flush()


def succeeds(*command):
    # type: (str) -> bool
    """Run a step of the set-up. Its output goes to stderr, clear of any JSON on stdout."""
    try:
        return not subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=2)
    except OSError:
        return False


def fingerprint(*names):
    # type: (str) -> str
    return hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in names)).hexdigest()


def installs_the_game():
    # type: () -> bool
    if succeeds(*PIP_INSTALL + TESTED_VERSIONS):
        return True
    tell(OTHER_VERSIONS)
    return succeeds(*PIP_INSTALL + ANY_VERSIONS)


def install(for_tests):
    # type: (bool) -> None
    try:
        stamp = json.loads(STAMP.read_text("utf-8"))
    except (OSError, ValueError):
        stamp = {"root": str(ROOT)}  # no environment yet, or one that a developer made
    done = {"play": fingerprint("pyproject.toml", "constraints.txt")}
    if for_tests:
        # The tools' scripts hold the folder's path. Playing goes on after a move, even offline.
        done.update(root=str(ROOT), tests=done["play"])
    works = succeeds(PYTHON, "-c", IS_USABLE)
    if works and done.items() <= stamp.items():
        return

    tell(INSTALLING)
    if not works and Path(PYTHON).exists() and not STAMP.exists():  # a developer's, as from uv
        works = succeeds(PYTHON, "-m", "ensurepip") and succeeds(PYTHON, "-c", IS_USABLE)
        if not works:
            sys.exit(NOT_OURS)
    if not works or stamp.get("root") != str(ROOT):
        python = os.path.realpath(sys.executable)  # not a link inside the folder that is to go
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        STAMP.write_text("{}")  # if we are cut short from here on, the next start begins afresh
        if not succeeds(python, "-m", "venv", str(VENV)):
            sys.exit(NO_VENV.format(*sys.version_info))
    if not (succeeds(*PIP_INSTALL + FOR_TESTS) if for_tests else installs_the_game()):
        sys.exit(NOT_INSTALLED)
    STAMP.write_text(json.dumps(dict(done, root=str(ROOT))))


def passes(*command):
    # type: (str) -> bool
    tell("\n$ " + " ".join(command))
    program = shutil.which(command[0]) or command[0]
    return not subprocess.call((program,) + command[1:], cwd=ROOT)


def page_passes():
    # type: () -> bool
    if not shutil.which("npm"):
        tell(("\nFAILED " if os.environ.get("CI") else "\nSKIPPED ") + NO_NODE)
        return not os.environ.get("CI")
    installed, lock = ROOT / "node_modules" / ".package-lock.json", ROOT / "package-lock.json"
    fresh = installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime
    return (fresh or passes("npm", "ci")) and passes("npm", "run", "check")


def for_pytest(arguments):
    # type: (list[str]) -> list[str]
    if "--quick" in arguments:
        return ["-n", "2", "-m", "not slow"] + [each for each in arguments if each != "--quick"]
    # Tests often wait for a browser or a server, so two cores can serve three of them.
    return ["-n", "3"] + arguments


def check(arguments):
    # type: (list[str]) -> bool
    os.environ["PATH"] = str(SCRIPTS) + os.pathsep + os.environ.get("PATH", "")
    checks = ("ruff check", "ruff format --check", "mypy", "lint-imports")
    failed = [each for each in checks if not passes(*each.split())]
    failed += [] if page_passes() else ["npm run check"]
    if failed:
        tell("\nFAILED / НЕ ПРОШЛИ: " + ", ".join(failed))
    return passes("pytest", *for_pytest(arguments)) and not failed


def builds_the_download():
    # type: () -> bool
    """Build and check the download, in a new environment that has only the pinned versions."""
    venv = ROOT / "build" / "venv"
    python = str(venv / Path(PYTHON).relative_to(VENV))
    return (
        passes(sys.executable, "-m", "venv", "--clear", str(venv))
        and passes(python, *PIP + FOR_THE_DOWNLOAD)
        and passes(python, "-X", "utf8", "-m", "tools.download")
    )


def play(arguments):
    # type: (list[str]) -> int
    paths = [str(ROOT / "src"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    # For the messages that say how to go on: `tenphases` itself is not on this person's PATH.
    os.environ["_TENPHASES_LAUNCHER"] = sys.argv[0]
    command = [PYTHON, "-P", "-m", "tenphases"] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game gets Ctrl-C too, and answers it
    return subprocess.call(command)


def main(arguments):
    # type: (list[str]) -> int
    for_tests = arguments[:1] == ["test"]
    if sys.stderr is None:  # it is closed, and each step of the set-up would fail for that
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stderr = os.fdopen(2, "w", errors="replace", closefd=False)
    try:
        if arguments == ["download"]:
            return int(not builds_the_download())
        install(for_tests)
        if arguments == ["test", "--install-only"]:
            return 0
        return int(not check(arguments[1:])) if for_tests else play(arguments)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        sys.exit("Cannot start / Не удаётся запустить: " + str(error))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
