"""Which paths lead to one file, and which files this process holds as open documents.

Closing any handle on a file drops the process's POSIX locks on it. So whatever opens or replaces a file that
the user has named must call `check_not_held` first.
"""

import os
from pathlib import Path

from gradeapp.errors import InputError
from gradeapp.i18n import _

FileKey = tuple[int, int] | str

_held: set[FileKey] = set()


def file_key(path: Path) -> FileKey | None:
    """The same for every name and link of a file. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    if status.st_ino == 0:  # WebDAV and WinFsp drives number no file
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino


def is_same_file(one: Path, other: Path) -> bool:
    key = file_key(one)
    return key is not None and key == file_key(other)


def hold(key: FileKey) -> None:
    _held.add(key)


def release(key: FileKey) -> None:
    _held.discard(key)


def is_held(path: Path) -> bool:
    return file_key(path) in _held


def check_not_held(path: Path) -> None:
    if is_held(path):
        raise InputError(_("{name} is the document that is open. Choose another file.").format(name=path.name))
