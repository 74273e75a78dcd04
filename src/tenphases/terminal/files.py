"""Replacing a file's contents atomically."""

import errno
import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path


def replace_file(file: Path, content: bytes, new_mode: int = 0o666) -> None:
    """Write the file atomically: after a power cut it has all its old content or all the new.

    A symbolic link stays a link, and a file keeps its mode and owner. A new file gets `new_mode`.
    Raise `OSError` if the file cannot be written.
    """
    file = Path(os.path.realpath(file))
    old = file.stat() if os.path.lexists(file) else None
    # A rename would replace even a device, or a file that is read-only.
    if old and not (stat.S_ISREG(old.st_mode) and os.access(file, os.W_OK)):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(file))
    draft = file.with_name(f".tenphases-{secrets.token_hex(4)}.part")
    draft.touch(0o600 if old else new_mode, exist_ok=False)
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            _copy_access(old, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(old: os.stat_result, draft: Path) -> None:
    """Give `draft` the old file's owner, group and mode, as far as the system allows."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
