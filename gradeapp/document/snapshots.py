"""Earlier states of a document, kept in the user's data folder for Revert to."""

import os
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gradeapp.document.signature import SUFFIX
from gradeapp.document.store import Store
from gradeapp.errors import StorageError
from gradeapp.paths import data_folder

KEPT = 8
_TIME = "%Y%m%d-%H%M%S-%f"


class Occasion(StrEnum):
    OPENED = "opened"
    IMPORT = "import"
    REVERT = "revert"
    UPGRADE = "upgrade"


class Snapshot(NamedTuple):
    path: Path
    time: datetime
    occasion: Occasion


def _folder(document: Path) -> Path:
    import hashlib  # slow to load, and an empty document needs no snapshot

    return data_folder("snapshots", hashlib.sha256(os.fsencode(document.resolve())).hexdigest()[:16])


def snapshots_of(document: Path) -> list[Snapshot]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in _folder(document).glob(f"*{SUFFIX}"):
            with suppress(ValueError):
                time, occasion = path.stem.split("_")
                found.append(Snapshot(path, datetime.strptime(time, _TIME), Occasion(occasion)))
    return sorted(found, key=lambda snapshot: snapshot.time, reverse=True)


def _new_path(store: Store, occasion: Occasion) -> Path:
    return _folder(store.path) / f"{datetime.now():{_TIME}}_{occasion}{SUFFIX}"


def take_snapshot(store: Store, occasion: Occasion) -> None:
    """A full data folder must not stop anyone from working, so a failure is passed over."""
    with suppress(StorageError, OSError):
        store.copy_to(_new_path(store, occasion), durable=False)
        passing = [snapshot for snapshot in snapshots_of(store.path) if snapshot.occasion is not Occasion.UPGRADE]
        for old in passing[KEPT:]:
            old.path.unlink()


def keep_old_format(store: Store) -> None:
    """The copy from before an upgrade, which the earlier version can still open. It is never pushed out."""
    store.copy_to(_new_path(store, Occasion.UPGRADE), durable=True)


def hand_over(old: Path, new: Path) -> None:
    """Let a document keep its snapshots when it gets a name."""
    with suppress(OSError):
        for snapshot in snapshots_of(old):
            snapshot.path.replace(_folder(new) / snapshot.path.name)
        _folder(old).rmdir()
