"""The Cohort view: the subjects, and the page of the one chosen."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QStackedLayout

from gradeapp.engine.grades.edits import remove_subject
from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.models.session import Moves, Session
from gradeapp.views.cohort.subject_page import SubjectPage
from gradeapp.views.widgets.controls import STRETCH, Banner, button, column, holder, pop_up, row
from gradeapp.views.widgets.view import View, invitation
from gradeapp.wording.entries import marked_name
from gradeapp.wording.people import student_label

_MOVES_IN_BANNER = 3


class CohortView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.keys: list[int] = []
        self.page: SubjectPage | None = None
        self.subjects, self.moves = QListWidget(), Banner()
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
        self._empty = holder(invitation(_("Drop a file of scores here"), text, [ways], "drop"))
        self._body = column(self.moves)
        self._full = holder(row(self.subjects, (self._body, 1), spacing=12, margin=12))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._full)
        session.term_changed.connect(self._refresh)
        session.grades_moved.connect(self._tell_moves)
        self._refresh()

    def _refresh(self) -> None:
        term, known = self.session.term, self.keys
        self.keys = [key for key, subject in term.subjects.items() if subject.source is not Source.RANKS]
        names = [marked_name(term, key) for key in self.keys]
        if self.keys != known or names != [self.subjects.item(at).text() for at in range(self.subjects.count())]:
            wanted = [key for key in self.keys if key not in known] + [self.current_subject() or 0]
            self.subjects.blockSignals(True)
            self.subjects.clear()
            self.subjects.addItems(names)
            self.subjects.setCurrentRow(self.keys.index(wanted[0]) if wanted[0] in self.keys else 0)
            self.subjects.blockSignals(False)
        self._show_page()
        self._pages.setCurrentWidget(self._full if self.keys else self._empty)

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

        term, moves = self.session.term, [move for entry in found for move in entry.moves]
        first = (
            f"{student_label(term, m.student)} {m.before or '–'} → {m.after or '–'}" for m in moves[:_MOVES_IN_BANNER]
        )
        text = _("Grades that moved: {count:,}. {moves}").format(count=len(moves), moves=", ".join(first))
        text += ", …" * (len(moves) > _MOVES_IN_BANNER)
        show_all = _("Show all"), lambda: MovesDialog(self, term, found).open()
        self.moves.say(text if moves else "", "info", [show_all], closable=True)

    def take_focus(self) -> None:
        (self.page.table_view if self.page else self._open).setFocus()

    def start_search(self) -> None:
        if self.page:
            self.page.search.setFocus()
            self.page.search.selectAll()

    def current_subject(self) -> int | None:
        return self.page.key if self.page else None
