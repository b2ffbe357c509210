"""The Cohort view: the subjects, and the page of the one chosen."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QStackedLayout

from gradeapp.engine.grades.edits import remove_subject
from gradeapp.engine.grades.reviews import Move
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.session import Moves, Session
from gradeapp.views.cohort.subject_page import SubjectPage
from gradeapp.views.subject.school_offer import SchoolOffer
from gradeapp.views.widgets.controls import STRETCH, Banner, button, column, holder, pop_up, row
from gradeapp.views.widgets.view import View, invitation
from gradeapp.wording.entries import marked_name
from gradeapp.wording.people import student_label

_MOVES_IN_BANNER = 3


def _moves_text(term: Term, moves: list[Move]) -> str:
    first = []
    for move in moves[:_MOVES_IN_BANNER]:
        first.append(f"{student_label(term, move.student)} {move.before or '–'} → {move.after or '–'}")
    if len(moves) > _MOVES_IN_BANNER:
        first.append("…")
    return _("Grades that moved: {count:,}. {moves}").format(count=len(moves), moves=", ".join(first))


class CohortView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.keys: list[int] = []
        self.page: SubjectPage | None = None
        self.moves = Banner()
        self.subjects = QListWidget()
        self.subjects.setAccessibleName(_("Subjects"))
        self.subjects.setFixedWidth(168)
        self.subjects.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.subjects.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.subjects.customContextMenuRequested.connect(self._subject_menu)
        self.subjects.currentRowChanged.connect(self._show_page)
        self._open = button(_("Open a file…"), self.import_wanted.emit, "primary")
        ways = row(
            STRETCH,
            self._open,
            button(_("Paste"), self.paste_wanted.emit),
            button(_("Try a sample"), self.sample_wanted.emit),
            STRETCH,
        )
        text = _("A list of scores, a table of subjects, a NEIS export or a frequency table.")
        self._empty = holder(invitation(_("Drop a file of scores here"), text, [ways, SchoolOffer(session)], "drop"))
        self._body = column(self.moves)
        self._full = holder(row(self.subjects, (self._body, 1), spacing=12, margin=12))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._full)
        session.term_changed.connect(self._refresh)
        session.grades_moved.connect(self._tell_moves)
        self._refresh()

    def _refresh(self) -> None:
        term = self.session.term
        keys = [key for key, subject in term.subjects.items() if subject.source is not Source.RANKS]
        names = [marked_name(term, key) for key in keys]
        names_shown = [self.subjects.item(line).text() for line in range(self.subjects.count())]
        if keys != self.keys or names != names_shown:
            chosen = self._row_to_choose(keys)
            self.keys = keys
            self.subjects.blockSignals(True)
            self.subjects.clear()
            self.subjects.addItems(names)
            self.subjects.setCurrentRow(chosen)
            self.subjects.blockSignals(False)
        self._show_page()
        self._pages.setCurrentWidget(self._full if self.keys else self._empty)

    def _row_to_choose(self, keys: list[int]) -> int:
        """That of the first new subject; else of the one on show; else the top one."""
        for line, key in enumerate(keys):
            if key not in self.keys:
                return line
        if self.page and self.page.key in keys:
            return keys.index(self.page.key)
        return 0

    def _show_page(self) -> None:
        key = self.keys[self.subjects.currentRow()] if self.keys else None
        if self.page and (self.page.key != key or self.page.is_stale):
            self.page.table_view.finish_editing()
            self.page.hide()
            self.page.deleteLater()
            self.page = None
        if key and not self.page:
            self.page = SubjectPage(self.session, key)
            self._body.insertWidget(0, self.page, 1)

    def _subject_menu(self, point: QPoint) -> None:
        if page := self.page:
            actions = [
                (_("Set up the subject…"), page.set_up),
                (_("Remove the subject"), lambda: self.session.edit(remove_subject(self.session.term, page.key))),
            ]
            pop_up(self, self.subjects.mapToGlobal(point), actions)

    def _tell_moves(self, found: list[Moves]) -> None:
        from gradeapp.views.subject.review_dialog import MovesDialog

        term = self.session.term
        moves = []
        for in_subject in found:
            moves += in_subject.moves
        if not moves:
            self.moves.clear()
            return
        show_all = (_("Show all"), lambda: MovesDialog(self, term, found).open())
        self.moves.say(_moves_text(term, moves), "info", [show_all], closable=True)

    def take_focus(self) -> None:
        if self.page:
            self.page.table_view.setFocus()
        else:
            self._open.setFocus()

    def start_search(self) -> None:
        if self.page:
            self.page.search.setFocus()
            self.page.search.selectAll()

    def current_subject(self) -> int | None:
        return self.page.key if self.page else None
