"""Changes which document is on the desk, or where it is kept: New, Open, Save As and Revert to."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from gradeapp.document.signature import SUFFIX
from gradeapp.document.snapshots import Occasion, Snapshot
from gradeapp.document.untitled import is_untitled, untitled_paths
from gradeapp.engine.grades.closing import ClosedTermError
from gradeapp.i18n import _
from gradeapp.models.grading import open_graded
from gradeapp.views.widgets.controls import Action
from gradeapp.views.widgets.dialogs import ask, banner_in_front, pick_target, shown_in
from gradeapp.views.window.desk import Desk
from gradeapp.views.window.recent import new_document, note_use, recent_paths

_LONGEST_SEQUEL = 60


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
    title = occasions[snapshot.occasion]
    followed_by = snapshot.followed_by
    if len(followed_by) > _LONGEST_SEQUEL:
        followed_by = followed_by[:_LONGEST_SEQUEL] + "…"
    if followed_by and snapshot.occasion is Occasion.OPENED:
        title = _("When opened, before: {change}").format(change=followed_by)
    elif followed_by:
        title = _("Before an import: {source}").format(source=followed_by)
    return f"{title} — {snapshot.time:%Y-%m-%d %H:%M:%S}"


def _ask_to_save(parent: QWidget, question: str) -> QMessageBox.ButtonRole:
    box = QMessageBox(QMessageBox.Icon.Warning, "GradeApp", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(box.addButton(_("Save As…"), QMessageBox.ButtonRole.AcceptRole))
    box.addButton(_("Discard"), QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())


class Documents:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        desk.document_replaced.connect(self._note_use)
        desk.save_failed.connect(self.offer_another_place)

    @property
    def name(self) -> str:
        return shown_name(self._desk.document.path)

    def _note_use(self) -> None:
        note_use(self._desk.document.path)

    @property
    def _front(self) -> QWidget:
        return QApplication.activeModalWidget() or self._desk

    def offer_another_place(self, trouble: str) -> None:
        """Behind the dialog that is open too, since the trouble outlasts it."""
        for banner in {self._desk.banner, banner_in_front(self._desk.banner)}:
            banner.say(trouble, "error", [(_("Save As…"), self.save_as)], closable=True)

    def loss(self) -> str:
        """Says that the document has lost its file, if it has."""
        if not self._desk.document.is_lost:
            return ""
        text = _("The file of “{name}” has been moved, deleted, replaced or unplugged. This may be the only copy.")
        return text.format(name=self.name)

    def may_leave(self) -> bool:
        return self._may_stop_the_show() and self._may_close_the_file()

    def _may_stop_the_show(self) -> bool:
        if not self._desk.is_on_air:
            return True
        return ask(self._front, _("The show is on air. Closing this document stops it."), _("Stop the show"))

    def _may_close_the_file(self) -> bool:
        """Nothing is ever unsaved, unless the file has been lost or cannot take what is being typed."""
        if loss := self.loss():
            return self._save_or_discard(loss)
        trouble = self._desk.enter_typing()
        if trouble is None:
            return True
        if trouble.is_over_limit:
            return ask(self._front, trouble.text, _("Discard"))
        return self._save_or_discard(trouble.text)

    def _save_or_discard(self, trouble: str) -> bool:
        document = self._desk.document
        if document.untitled and document.is_empty:
            return True
        answer = _ask_to_save(self._front, trouble)
        if answer is QMessageBox.ButtonRole.AcceptRole:
            return self.save_as()
        return answer is QMessageBox.ButtonRole.DestructiveRole

    def new(self) -> bool:
        desk = self._desk
        if not self.may_leave():
            return False
        old = desk.document
        leaves_untitled_work = old.untitled and not old.is_empty and not old.is_lost
        with shown_in(banner_in_front(desk.banner)):
            desk.set_document(new_document())
            if leaves_untitled_work:
                desk.tell(_("Your untitled work is kept under File, Open recent."))
            return True
        return False

    def new_with_same_subjects(self) -> None:
        from gradeapp.engine.grades.setups import next_term  # the window starts without it

        edit = next_term(self._desk.session.term)
        if self.new():
            self._desk.session.edit_gradebook(edit)

    def open(self, path: Path) -> None:
        desk = self._desk
        if not desk.document.is_lost and desk.document.is_at(path):
            desk.tell(_("{name} is already open here.").format(name=path.name))
            return
        if desk.document.is_at(path):  # it has been moved there
            self._save_in(path)
            return
        if not self.may_leave() or desk.document.is_at(path):  # it may just have been saved there
            return
        with shown_in(banner_in_front(desk.banner)):
            opened = desk.session.run_long(_("Opening…"), partial(open_graded, path))
            desk.set_document(opened)

    def save(self) -> None:
        if loss := self.loss():
            self.offer_another_place(loss)
            self.save_as()
        elif self._desk.document.untitled:
            self.save_as()
        else:
            self._desk.tell(_("Every change is saved as you make it."))

    def save_as(self) -> bool:
        path = pick_target(self._front, _("Save As"), self.name, {SUFFIX: _("GradeApp documents")})
        return path is not None and self._save_in(path)

    def _save_in(self, path: Path) -> bool:
        desk = self._desk
        banner = banner_in_front(desk.banner)
        with shown_in(banner):
            desk.session.run_long(_("Saving…"), partial(desk.document.save_as, path))
            banner.clear()
            desk.banner.clear()
            self._note_use()
            desk.changed.emit()
            return True
        return False

    def revert(self, snapshot: Snapshot) -> None:
        desk = self._desk
        if loss := self.loss():
            self.offer_another_place(loss)
            return
        if desk.enter_typing() is not None:  # it would be saved later, into the earlier state
            return
        if not self._may_stop_the_show():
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
        snapshots = self._desk.document.snapshots()
        return [(_snapshot_title(snapshot), partial(self.revert, snapshot)) for snapshot in snapshots]
