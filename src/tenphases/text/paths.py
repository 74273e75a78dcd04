"""A file's path as a person types it."""

from pathlib import Path


def typed_path(typed: str | Path) -> Path:
    """Windows shells leave a `~` folder to the program. A name like `~old.db` is only a name."""
    path = Path(typed)
    return path.expanduser() if path.parts[:1] == ("~",) else path
