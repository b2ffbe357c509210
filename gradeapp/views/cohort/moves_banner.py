"""Whose grades the last edit moved, under the subject in which it moved them."""

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.grading import Moves
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Banner
from gradeapp.wording.people import student_label

_MOST_NAMED = 3


def _moves_text(term: Term, found: Moves) -> str:
    first = []
    for move in found.moves[:_MOST_NAMED]:
        first.append(f"{student_label(term, move.student)} {move.before or '–'} → {move.after or '–'}")
    if len(found.moves) > _MOST_NAMED:
        first.append("…")
    return _("Grades that moved in {subject}: {count:,}. {moves}").format(
        subject=term.subjects[found.subject].name, count=len(found.moves), moves=", ".join(first)
    )


class MovesBanner(Banner):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._found: list[Moves] = []
        self._untold: dict[int, Moves] = {}  # by subject
        self._subject: int | None = None

    def tell(self, found: list[Moves]) -> None:
        self._found = found
        self._untold = {moves.subject: moves for moves in found}
        self._say()

    def show_subject(self, key: int | None) -> None:
        if key != self._subject:
            self._subject = key
            self._say()

    def _say(self) -> None:
        if self._subject is None or self._subject not in self._untold:
            self.clear()
            return
        text = _moves_text(self._session.term, self._untold.pop(self._subject))
        self.say(text, "info", [(_("Show all"), self._show_all)], closable=True)

    def _show_all(self) -> None:
        from gradeapp.views.subject.review_dialog import MovesDialog

        MovesDialog(self.window(), self._session.term, self._found).open()
