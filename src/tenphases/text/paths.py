"""Reading a file's path as a person types it on a command line."""

from pathlib import Path


def typed_path(typed: str | Path) -> Path:
    """Return the path with a leading `~` folder expanded, which Windows shells do not do.

    A name that only starts with a tilde, like `~old.db`, is left alone.
    """
    path = Path(typed)
    return path.expanduser() if path.parts[:1] == ("~",) else path
