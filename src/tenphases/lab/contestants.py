"""The bots of a simulation, found by name: a built-in level, or a user's own `module:Class`."""

import importlib
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tenphases.bots import LEVELS, Bot, make_bot
from tenphases.engine.refusals import Refusal, excerpt


@dataclass(frozen=True, slots=True)
class Contestant:
    """A bot that takes part in a simulation: its name in the report, and how to build it."""

    name: str
    make: Callable[[int], Bot]
    """The function or class that builds the bot for one game, given a seed."""

    @classmethod
    def find(cls, name: str | Callable[[int], Bot]) -> "Contestant":
        """Return the bot that `name` stands for, ready for a simulation, or raise `Refusal`.

        `name` is a built-in level such as "easy", a "module:Class" to import, or the class itself.
        """
        if callable(name):
            return cls(getattr(name, "__name__", type(name).__name__), name)
        if not isinstance(name, str):
            raise Refusal("no_such_contestant", text=excerpt(name), levels=list(LEVELS))
        name = name.strip()
        if name.lower() in LEVELS:
            return cls(name.lower(), partial(make_bot, name.lower()))
        place, _, class_name = name.rpartition(":")
        # A shell completes file names, so `bots/mine.py:Mine` is read as `bots.mine:Mine`.
        module = place.removesuffix(".py").replace("\\", "/").replace("/", ".").lstrip(".")
        if not module or not class_name.isidentifier():
            raise Refusal("no_such_contestant", text=excerpt(name), levels=list(LEVELS))
        found = getattr(_import(module), class_name, None)
        if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
            raise Refusal("no_bot_class", module=excerpt(module), name=excerpt(class_name))
        return cls(name, found)


def _import(module: str) -> object:
    # An installed command does not look in the current folder, as `python -m` would.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        return importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise Refusal("no_bot_module", module=excerpt(module), folder=folder) from None
        raise Refusal("bot_module_fails", module=excerpt(module), trace=trace_of(error)) from None


def trace_of(error: BaseException) -> str:
    """Return the traceback of a bot's error as text, without simulator or importlib frames."""
    trace = traceback.TracebackException.from_exception(error)
    ours = str(Path(__file__).parent)
    trace.stack[:] = [
        frame
        for frame in trace.stack
        if not frame.filename.startswith((ours, "<frozen importlib", importlib.__file__))
    ]
    return "".join(trace.format()).rstrip()
