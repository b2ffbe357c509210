"""Changes which document is on the desk, or where it is kept: New, Open, Save As and Revert to."""

from datetime import datetime
from functools import partial
from pathlib import Path

from gradeapp.document.document import Document
from gradeapp.document.signature import SUFFIX
from gradeapp.document.snapshots import Occasion, Snapshot, snapshots_of
from gradeapp.document.untitled import is_untitled, untitled_paths
from gradeapp.engine.grades.closing import ClosedTermError
from gradeapp.engine.grades.setups import next_term
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import Action
from gradeapp.views.widgets.dialogs import ask, pick_target, run_long, shown_in
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.recent import new_document, note_use, recent_paths


def shown_name(path: Path) -> str:
    if is_untitled(path):
        return _("Untitled")
    return path.stem


def _recent_title(path: Path) -> str:
    if is_untitled(path):
        changed = datetime.fromtimestamp(path.stat().st_mtime)
        return f"{shown_name(path)} — {changed:%Y-%m-%d %H:%M}"
    return f"{shown_name(path)} — {path.parent.name}"


def _snapshot_title(snapshot: Snapshot) -> str:
    occasions = {
        Occasion.OPENED: _("When opened"),
        Occasion.IMPORT: _("Before an import"),
        Occasion.REVERT: _("Before reverting"),
        Occasion.UPGRADE: _("Before the upgrade"),
    }
    return f"{occasions[snapshot.occasion]} — {snapshot.time:%Y-%m-%d %H:%M:%S}"


class Documents:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        desk.document_replaced.connect(self._note_use)
        desk.save_failed.connect(self._offer_another_place)

    @property
    def name(self) -> str:
        return shown_name(self._desk.document.path)

    def _note_use(self) -> None:
        note_use(self._desk.document.path)

    def _offer_another_place(self, trouble: str) -> None:
        self._desk.banner.say(trouble, "error", [(_("Save As…"), self.save_as)], closable=True)

    def may_leave(self) -> bool:
        """Nothing is ever unsaved, but leaving takes a show off the air."""
        if not self._desk.is_on_air:
            return True
        return ask(self._desk, _("The show is on air. Closing this document stops it."), _("Stop the show"))

    def new(self) -> bool:
        desk = self._desk
        if not self.may_leave():
            return False
        leaves_untitled_work = desk.document.untitled and not desk.document.is_empty
        with shown_in(desk.banner):
            desk.set_document(new_document())
            if leaves_untitled_work:
                desk.tell(_("Your untitled work is kept under File, Open recent."))
            return True
        return False

    def new_with_same_subjects(self) -> None:
        edit = next_term(self._desk.session.term)
        if self.new():
            self._desk.session.edit_gradebook(edit)

    def open(self, path: Path) -> None:
        desk = self._desk
        if desk.document.is_at(path):
            desk.tell(_("{name} is already open here.").format(name=path.name))
        elif self.may_leave():
            with shown_in(desk.banner):
                opened = run_long(desk, _("Opening…"), partial(Document, path))
                desk.set_document(opened)

    def save(self) -> None:
        if self._desk.document.untitled:
            self.save_as()
        else:
            self._desk.tell(_("Every change is saved as you make it."))

    def save_as(self) -> None:
        desk = self._desk
        path = pick_target(desk, _("Save As"), self.name, {SUFFIX: _("GradeApp documents")})
        if path is None:
            return
        with shown_in(desk.banner):
            desk.session.run_long(_("Saving…"), partial(desk.document.save_as, path))
            desk.banner.clear()
            self._note_use()
            desk.changed.emit()

    def revert(self, snapshot: Snapshot) -> None:
        desk = self._desk
        if not self.may_leave():
            return
        with shown_in(desk.banner):
            reason = desk.session.reason_for_reverting()
            try:
                adopt = desk.session.run_long(_("Saving…"), partial(desk.document.revert, snapshot, reason=reason))
            except ClosedTermError as refusal:
                desk.session.refused.emit(refusal)
                return
            desk.set_document(desk.document, between=adopt)
            desk.tell(_("What was there before is kept under Revert to."))

    def recent_actions(self) -> list[Action]:
        named = [path for path in recent_paths() if not is_untitled(path)]
        others = [path for path in [*named, *untitled_paths()] if not self._desk.document.is_at(path)]
        return [(_recent_title(path), partial(self.open, path)) for path in others]

    def revert_actions(self) -> list[Action]:
        snapshots = snapshots_of(self._desk.document.path)
        return [(_snapshot_title(snapshot), partial(self.revert, snapshot)) for snapshot in snapshots]
