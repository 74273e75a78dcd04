"""Detecting the user's language from the operating system's settings."""

import ctypes
import locale
import os
import sys

from tenphases.text import pick_language


def system_language() -> str:
    """Return the supported language that the system's locale asks for, or else English.

    The environment variables are read in the same order as gettext reads them.
    """
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    named = next(filter(None, map(os.environ.get, names)), None)
    if sys.platform == "win32" and not named:
        named = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return pick_language([*os.environ.get("LANGUAGE", "").split(":"), named])
