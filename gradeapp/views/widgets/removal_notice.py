"""Says what has just been removed from the gradebook, and offers to undo it."""

from PySide6.QtCore import QObject, Signal

from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Banner


class RemovalNotice(QObject):
    """It goes at the next change, so that its Undo never takes back something else."""

    undone = Signal()

    def __init__(self, parent: QObject, session: Session, banner: Banner) -> None:
        super().__init__(parent)
        self._session = session
        self._banner = banner
        self._text = ""
        self._undo_step: object = None
        session.removed.connect(self._show)
        session.grades_moved.connect(self._withdraw_if_outdated)
        session.other_term_shown.connect(self._withdraw_if_outdated)

    def _next_undo_step(self) -> object:
        return self._session.document.gradebook_history.next(back=True)

    def _show(self, text: str) -> None:
        self._text = text
        self._undo_step = self._next_undo_step()
        self._banner.say(text, "info", [(_("Undo"), self._undo)], closable=True)

    def _undo(self) -> None:
        self._session.step_gradebook(back=True)
        self.undone.emit()

    def _withdraw_if_outdated(self) -> None:
        if self._next_undo_step() is not self._undo_step and self._banner.text() == self._text:
            self._banner.clear()
