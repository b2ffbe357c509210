"""Writing a file so that it is either whole or untouched."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gradeapp.errors import StorageError
from gradeapp.held_files import check_not_held
from gradeapp.i18n import _

_RETRIES = 8


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a temporary path beside `path`, which takes its place if the block succeeds."""
    from gradeapp.temporary_files import temporary_path  # a command that writes no file starts without SQLite

    check_not_held(path)
    try:
        with temporary_path(path.parent) as temporary:
            temporary.touch()
            yield temporary
            if durable:
                with temporary.open("r+b") as written:
                    _flush(written.fileno())
            _replace(temporary, path)
        if durable:
            _flush_folder(path.parent)
    except OSError as error:
        message = _("{name} cannot be written: {cause}. If another program has it open, close it or use another name.")
        raise StorageError(message.format(name=path.name, cause=error.strerror or error)) from error


def _flush(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. A network drive may refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows and some drives do not allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _replace(source: Path, target: Path) -> None:
    # On Windows this fails for as long as a scanner, a sync client or OBS is reading the target.
    for _attempt in range(_RETRIES):
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(0.05)
    os.replace(source, target)
