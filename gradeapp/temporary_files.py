"""Temporary files and folders, and clearing away those that a killed process has left.

Each has a claim in the data folder, which says where it is. A claim is a small SQLite file, because SQLite's lock
works on every system and ends with its process.
"""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from gradeapp.paths import data_folder

_OUR_NAME = re.compile(r"\.gradeapp-(?P<token>[0-9a-f]{12})\.tmp")
# Qt adds six random letters. What is written like a word, such as “backup”, is someone's own.
_QT_PREFERENCES_COPY = re.compile(r"preferences\.ini\.(?![A-Z]?[a-z]+$|[A-Z]+$)[A-Za-z]{6}")
_DAY_SECONDS = 24 * 60 * 60
_DAYS_TO_WAIT_FOR_A_DRIVE = 90


def _path_in(folder: Path, token: str) -> Path:
    return folder / f".gradeapp-{token}.tmp"


def _claim_path(token: str) -> Path:
    return data_folder("temporary") / f"{token}.claim"


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _try_to_remove(path: Path) -> None:
    with suppress(OSError):
        _remove(path)


@contextmanager
def temporary_path(folder: Path) -> Iterator[Path]:
    """A free name in the folder. Whatever has that name when the block ends is removed."""
    token = os.urandom(6).hex()
    claim = _claim_path(token)
    path = _path_in(folder, token)
    with ExitStack() as afterwards:
        afterwards.callback(_try_to_remove, claim)
        with suppress(sqlite3.Error):  # a full data folder must not stop a Save As
            db = afterwards.enter_context(closing(sqlite3.connect(claim, isolation_level=None)))
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            db.execute("CREATE TABLE claim (folder BLOB)")
            db.execute("INSERT INTO claim VALUES (?)", (os.fsencode(folder.absolute()),))
        afterwards.callback(_try_to_remove, path)
        yield path


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A private one, among the system's."""
    from tempfile import gettempdir  # slow to load, and the window starts without it

    with temporary_path(Path(gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def _days_old(path: Path) -> float:
    return (time.time() - path.lstat().st_mtime) / _DAY_SECONDS


def _claimed_folder(claim: Path) -> Path | None:
    """None if the claim is unfinished. Raises a sqlite3.Error while its process lives."""
    with closing(sqlite3.connect(claim, timeout=0)) as db:
        try:
            row = db.execute("SELECT folder FROM claim").fetchone()
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return None
    return Path(os.fsdecode(row[0])) if row else None


def _settle(claim: Path) -> None:
    folder = _claimed_folder(claim)
    if folder is None:
        _remove_if_old(claim)
    elif folder.is_dir():
        _remove(_path_in(folder, claim.stem))
        claim.unlink()
    elif _days_old(claim) > _DAYS_TO_WAIT_FOR_A_DRIVE:
        claim.unlink()


def _is_unclaimed(path: Path) -> bool:
    """It is from an earlier version or another computer, or its claim was lost with the power."""
    ours = _OUR_NAME.fullmatch(path.name)
    return ours is not None and not _claim_path(ours["token"]).exists()


def _remove_if_old(path: Path) -> None:
    """With no lock on it, only its age tells that nobody is writing it."""
    with suppress(OSError):
        if _days_old(path) > 1:
            path.unlink()


def clear_leftovers(folders: Iterable[Path] = ()) -> None:
    """Removes what dead processes have claimed, wherever it is, and old unclaimed files of ours in `folders`."""
    for claim in data_folder("temporary").glob("*.claim"):
        with suppress(OSError, sqlite3.Error):
            _settle(claim)
    for folder in folders:
        with suppress(OSError):
            for path in filter(_is_unclaimed, folder.glob(".gradeapp-*.tmp")):
                _remove_if_old(path)
    for path in data_folder().glob("preferences.ini.*"):
        if _QT_PREFERENCES_COPY.fullmatch(path.name):
            _remove_if_old(path)
