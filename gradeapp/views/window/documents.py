"""The window's document: New, Open, Save As, Revert to, and what comes back after a restart."""

import json
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gradeapp.document.document import Document
from gradeapp.document.snapshots import Occasion, Snapshot, snapshots_of
from gradeapp.document.store import SUFFIX, InUseError
from gradeapp.document.untitled import is_untitled, untitled_paths
from gradeapp.engine.grades.setups import next_term
from gradeapp.errors import StorageError
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import Action
from gradeapp.views.widgets.dialogs import ask, pick_files, pick_target, run_long, shown_in
from gradeapp.views.widgets.preferences import preference, set_preference

if TYPE_CHECKING:
    from gradeapp.views.window.main_window import MainWindow

_RECENT = 10
START_EMPTY = "start_empty"


def recent_paths() -> list[Path]:
    with suppress(ValueError, TypeError):
        return [Path(name) for name in json.loads(preference("recent"))]
    return []


def first_document(wanted: Path | None) -> tuple[Document, str]:
    """The one asked for, else the last one used, else a new one; and why not the first of those."""
    trouble = ""
    last = recent_paths()[:1] or untitled_paths()[:1]
    if preference(START_EMPTY):
        set_preference(START_EMPTY, "")
        last = []
    for path in [wanted] if wanted else last:
        try:
            return Document(path), ""
        except StorageError as error:
            # A second copy of the app simply starts empty, and empty untitled work leaves no file.
            expected = not wanted and (isinstance(error, InUseError) or (is_untitled(path) and not path.exists()))
            trouble = "" if expected else str(error)
    return Document.create(), trouble


def shown_name(path: Path) -> str:
    return _("Untitled") if is_untitled(path) else path.stem


class Documents:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    @property
    def _document(self) -> Document:
        return self._window.session.document

    @property
    def name(self) -> str:
        return shown_name(self._document.path)

    def note_use(self) -> None:
        paths = dict.fromkeys([self._document.path, *(path for path in recent_paths() if not is_untitled(path))])
        set_preference("recent", json.dumps(list(map(str, paths))[:_RECENT]))

    def may_leave(self) -> bool:
        """Nothing is ever unsaved, but leaving takes a show off the air."""
        question = _("The show is on air. Closing this document stops it.")
        return not self._window.is_on_air or ask(self._window, question, _("Stop the show"))

    def new(self) -> bool:
        with shown_in(self._window.banner):
            if self.may_leave():
                kept = self._document.untitled and not self._document.is_empty
                self._window.set_document(Document.create())
                if kept:
                    self._window.tell(_("Your untitled work is kept under File, Open recent."))
                return True
        return False

    def new_term(self) -> None:
        edit = next_term(self._document.term)
        if self.new():
            self._window.session.edit_gradebook(edit)

    def open(self, path: Path | None = None) -> None:
        window = self._window
        for chosen in [path] if path else pick_files(window, _("Open"), _("GradeApp documents") + f" (*{SUFFIX})")[:1]:
            if chosen.suffix.lower() != SUFFIX:
                window.open_paths([chosen])
            elif self._document.is_at(chosen):
                window.tell(_("{name} is already open here.").format(name=chosen.name))
            elif self.may_leave():
                with shown_in(window.banner):
                    window.set_document(run_long(window, _("Opening…"), partial(Document, chosen)))

    def save(self) -> None:
        if self._document.untitled:
            self.save_as()
        else:
            self._window.tell(_("Every change is saved as you make it."))

    def save_as(self) -> None:
        window = self._window
        if path := pick_target(window, _("Save As"), self.name, {SUFFIX: _("GradeApp documents")}):
            with shown_in(window.banner), window.session.held():
                run_long(window, _("Saving…"), partial(self._document.save_as, path))
                window.banner.clear()
                self.note_use()
                window.show_state()

    def revert(self, snapshot: Snapshot) -> None:
        window, document = self._window, self._document
        if self.may_leave():
            with shown_in(window.banner):
                with window.session.held():
                    adopt = run_long(window, _("Saving…"), partial(document.revert, snapshot))
                window.set_document(document, adopt)
                window.tell(_("What was there before is kept under Revert to."))

    def recent_actions(self) -> list[Action | None]:
        named = [path for path in recent_paths() if not is_untitled(path) and not self._document.is_at(path)]
        actions: list[Action | None] = [
            (f"{path.stem} — {path.parent.name}", partial(self.open, path)) for path in named
        ]
        for path in (path for path in untitled_paths() if not self._document.is_at(path)):
            when = f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
            actions.append((f"{_('Untitled')} — {when}", partial(self.open, path)))
        return actions

    def revert_actions(self) -> list[Action | None]:
        names = {
            Occasion.OPENED: _("When opened"),
            Occasion.IMPORT: _("Before an import"),
            Occasion.REVERT: _("Before reverting"),
            Occasion.UPGRADE: _("Before the upgrade"),
        }
        found = snapshots_of(self._document.path)
        return [(f"{names[s.occasion]} — {s.time:%Y-%m-%d %H:%M:%S}", partial(self.revert, s)) for s in found]
