"""Which documents were used lately, and which one the window starts with."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gradeapp.document.document import Document
from gradeapp.document.signature import SUFFIX
from gradeapp.document.store import InUseError
from gradeapp.document.untitled import is_untitled, untitled_paths
from gradeapp.errors import StorageError
from gradeapp.i18n import _
from gradeapp.models.grading import open_graded
from gradeapp.models.tasks import Task
from gradeapp.paths import data_folder
from gradeapp.progress import Cancelled
from gradeapp.temporary_files import clear_leftovers
from gradeapp.views.subject.remembered_school import remembered_school
from gradeapp.views.widgets.dialogs import run_long
from gradeapp.views.widgets.preferences import preference, set_preference

_MOST_RECENT_PATHS = 10


class FirstDocument(NamedTuple):
    document: Document
    trouble: str = ""  # why it is not the one that was expected


def document_among(paths: Sequence[Path]) -> Path | None:
    for path in paths:
        if path.suffix.lower() == SUFFIX:
            return path
    return None


def recent_paths() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(preference("recent"))]
    except (ValueError, TypeError):
        return []


def note_use(path: Path) -> None:
    """Untitled work is on the list only while it is the latest."""
    earlier = [other for other in recent_paths() if other != path and not is_untitled(other)]
    names = [str(each) for each in [path, *earlier]]
    set_preference("recent", json.dumps(names[:_MOST_RECENT_PATHS]))


def clear_up_after_kills() -> None:
    """In the background, since a network drive may take long to answer."""
    folders = {path.parent for path in recent_paths()}
    folders.update([data_folder(), data_folder("untitled"), *data_folder("snapshots").glob("*")])
    if last_used := preference("folder"):
        folders.add(Path(last_used))
    Task(lambda _progress: clear_leftovers(folders))


def start_empty_next_time() -> None:
    set_preference("start_empty", "yes")


def _path_to_resume() -> Path | None:
    if preference("start_empty"):
        set_preference("start_empty", "")
        return None
    return next(iter(recent_paths() or untitled_paths()), None)


def _is_no_surprise(path: Path, error: StorageError) -> bool:
    """A second copy of the app simply starts empty, and empty untitled work leaves no file."""
    if isinstance(error, InUseError):
        return True
    return is_untitled(path) and not path.exists()


def new_document() -> Document:
    return Document.create(school=remembered_school())


def first_document(wanted: Path | None) -> FirstDocument:
    """The one asked for, else the last one used, else a new one."""
    last = _path_to_resume()
    path = wanted or last
    if path is None:
        return FirstDocument(new_document())
    try:
        return FirstDocument(run_long(None, _("Opening…"), partial(open_graded, path)))
    except Cancelled:
        return FirstDocument(new_document())
    except StorageError as error:
        if wanted is None and _is_no_surprise(path, error):
            return FirstDocument(new_document())
        return FirstDocument(new_document(), trouble=str(error))
