"""The language of the person at the keyboard."""

import ctypes
import locale
import os
import sys

from tenphases.text import pick_language


def system_language() -> str:
    """By the locale, in the order in which gettext reads it."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    named = next(filter(None, map(os.environ.get, names)), None)
    if sys.platform == "win32" and not named:
        named = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return pick_language([*os.environ.get("LANGUAGE", "").split(":"), named])
