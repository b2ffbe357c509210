"""Earlier states of a document, kept in the user's data folder for Revert to.

A folder is named for the document's identity and its place. So a new document under an old name starts with none,
and so does a copy of the file, while a file that has been moved takes its folder along.
"""

import filecmp
import os
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gradeapp.document.identity import is_document_at
from gradeapp.document.signature import SUFFIX
from gradeapp.document.store import Store
from gradeapp.errors import StorageError
from gradeapp.held_files import is_held
from gradeapp.i18n import _
from gradeapp.paths import data_folder

KEPT = 8  # of each occasion, so that one kind never pushes out another
_TIME = "%Y%m%d-%H%M%S-%f"
_PLACE = "place.txt"


class Occasion(StrEnum):
    OPENED = "opened"
    IMPORT = "import"
    REVERT = "revert"
    UPGRADE = "upgrade"


class Snapshot(NamedTuple):
    path: Path
    time: datetime
    occasion: Occasion

    @property
    def _note(self) -> Path:
        return self.path.with_suffix(".txt")

    @property
    def followed_by(self) -> str:
        """What was imported, or the first change after opening."""
        try:
            return self._note.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def note_what_followed(self, text: str) -> None:
        with suppress(OSError):
            self._note.write_text(text, encoding="utf-8", errors="replace")

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
            self._note.unlink()


def _place_of(folder: Path) -> Path | None:
    try:
        return Path(os.fsdecode((folder / _PLACE).read_bytes()))
    except (OSError, ValueError):
        return None


def _cause_of(error: BaseException) -> object:
    """The system's own words, without advice about a name that the user never chose."""
    cause = error.__cause__ or error
    if isinstance(cause, OSError) and cause.strerror:
        return cause.strerror
    return cause


def _are_alike(one: Snapshot, other: Snapshot) -> bool:
    if is_held(one.path) or is_held(other.path):
        return False
    try:
        return filecmp.cmp(one.path, other.path, shallow=False)
    except OSError:
        return False


class Snapshots:
    """Those of one document."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._identity = store.identity
        self._place = store.path.resolve()
        self._root = data_folder("snapshots")

    @cached_property
    def _format_1_folder(self) -> Path:
        import hashlib  # slow to load, and the window starts without it

        return self._root / hashlib.sha256(os.fsencode(self._place)).hexdigest()[:16]

    @property
    def folder(self) -> Path:
        if not self._identity.document:
            return self._format_1_folder
        return self._root / f"{self._identity.document}-{self._format_1_folder.name}"

    def listed(self) -> list[Snapshot]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"*{SUFFIX}"):
                with suppress(ValueError):
                    time, occasion = path.stem.split("_")
                    found.append(Snapshot(path, datetime.strptime(time, _TIME), Occasion(occasion)))
        return sorted(found, key=lambda snapshot: snapshot.time, reverse=True)

    def _make_folder(self) -> None:
        self.folder.mkdir(exist_ok=True)
        if _place_of(self.folder) != self._place:
            (self.folder / _PLACE).write_bytes(os.fsencode(self._place))

    def take(self, occasion: Occasion, followed_by: str = "") -> Snapshot:
        now = datetime.now()
        taken = Snapshot(self.folder / f"{now:{_TIME}}_{occasion}{SUFFIX}", now, occasion)
        try:
            self._make_folder()
            self._store.copy_to(taken.path, durable=occasion is not Occasion.OPENED)
        except (OSError, StorageError) as error:
            message = _("A safety copy could not be kept in {folder}: {cause}.")
            raise StorageError(message.format(folder=self._root, cause=_cause_of(error))) from error
        if followed_by:
            taken.note_what_followed(followed_by)
        self._drop_twin_of(taken)
        return taken

    def _drop_twin_of(self, taken: Snapshot) -> None:
        """Opening without changing anything, or trying an import again, uses up no place."""
        for other in self.listed():
            if other.occasion is taken.occasion and other.path != taken.path:
                if _are_alike(other, taken):
                    other.remove()
                return

    def make_room_for(self, taken: Snapshot) -> None:
        """It stays whatever its time, since the clock may have been put back."""
        others = [other for other in self.listed() if other.occasion is taken.occasion and other != taken]
        for old in others[KEPT - 1 :]:
            old.remove()

    def gather(self) -> None:
        """Takes over those from before the document was upgraded or moved."""
        if self._place.is_relative_to(self._root.resolve()):  # someone has opened a snapshot itself
            return
        if self._identity.was_format_1:
            self.take_over(self._format_1_folder)
        with suppress(OSError):
            if left_behind := self._folder_left_behind():
                self.take_over(left_behind)

    def _folder_left_behind(self) -> Path | None:
        """None if it is not clear which, as when several copies of one file have all been renamed."""
        document = self._identity.document
        places = {}
        for folder in self._root.glob(f"{document}-*"):
            if folder == self.folder:
                return None
            place = _place_of(folder)
            if place is not None:
                places[folder] = place
        left = [folder for folder, place in places.items() if not is_document_at(place, document)]
        namesakes = [folder for folder in left if places[folder].name == self._place.name]
        likeliest = namesakes or left
        return likeliest[0] if len(likeliest) == 1 else None

    def take_over(self, other: Path) -> None:
        with suppress(OSError):
            paths = [path for path in other.iterdir() if path.name != _PLACE]
            self._make_folder()
            for path in paths:
                path.replace(self.folder / path.name)
            (other / _PLACE).unlink(missing_ok=True)
            other.rmdir()
