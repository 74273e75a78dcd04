"""The download's program: the `tenphases` command, which a double click starts for the home Wi-Fi.

PyInstaller runs this file as a script, so it imports none of its neighbours.
"""

import ctypes
import multiprocessing
import os
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

_PRESS_ENTER = "\nPress Enter to close. / Нажмите Enter, чтобы закрыть."
_TERMINAL_SECONDS = 3
# Each with the flag that comes before a command. The first two open the user's own choice.
_TERMINALS = (
    "xdg-terminal-exec",
    "x-terminal-emulator -e",
    "ptyxis --",
    "gnome-terminal --",
    "kgx --",
    "konsole -e",
    "xfce4-terminal -x",
    "mate-terminal -x",
    "xterm -e",
)


def hide_our_libraries() -> None:
    """Keep the programs that we start, such as a browser or ssh, from loading our libraries."""
    if sys.platform == "win32":
        # A child inherits the second setting, and not the first.
        os.add_dll_directory(vars(sys)["_MEIPASS"])
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        # This process has read the path already. A worker is told to set it anew for itself.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        os.environ.pop("LD_LIBRARY_PATH", None)
        if own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = own


def reopen_in_a_terminal() -> bool:
    """Start this program again in a window, if it has none. Return whether that was done.

    Linux's file managers open no terminal, which would leave a server that nobody can see or stop.
    """
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform != "linux" or not has_desktop or any(map(os.isatty, (0, 1, 2))):
        return False
    return any(_opens_a_window([*each.split(), sys.executable]) for each in _TERMINALS)


def _opens_a_window(command: list[str]) -> bool:
    """Start a terminal. Some exit at once with 0, and others last as long as their window."""
    try:
        return subprocess.Popen(command).wait(_TERMINAL_SECONDS) == 0
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False


def stay_open_after_failure(command: Callable[[], None]) -> None:
    """Run the command. If it fails, wait for Enter, since the window closes with its program."""
    try:
        command()
        return
    except SystemExit as stop:
        if not stop.code:
            return
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    print(_PRESS_ENTER, file=sys.stderr, flush=True)
    with suppress(EOFError, KeyboardInterrupt):
        input()
    sys.exit(1)


def _tenphases() -> None:
    from tenphases import cli  # here, so that a failed import stays on the screen too

    cli.main()


def main() -> None:
    hide_our_libraries()
    multiprocessing.freeze_support()  # a worker process goes no further
    if sys.argv[1:]:
        _tenphases()
    elif not reopen_in_a_terminal():
        sys.argv += ["serve", "--lan"]
        stay_open_after_failure(_tenphases)


if __name__ == "__main__":
    main()
