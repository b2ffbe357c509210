"""The Cohort view: the subjects, and the page of the one chosen or of the roster."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QStackedLayout

from gradeapp.engine.grades.edits import remove_subject
from gradeapp.engine.grades.enrolling import new_score_subject
from gradeapp.engine.grades.subject import Source
from gradeapp.i18n import _
from gradeapp.models.grades.score_list import ScoreList
from gradeapp.models.grading import Moves
from gradeapp.models.session import Session
from gradeapp.views.cohort.moves_banner import MovesBanner
from gradeapp.views.cohort.roster_page import RosterPage
from gradeapp.views.cohort.subject_page import SubjectPage
from gradeapp.views.subject.school_offer import SchoolOffer
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, pop_up, row
from gradeapp.views.widgets.view import View, invitation
from gradeapp.wording.entries import marked_name


class CohortView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.keys: list[int] = []
        self.page: SubjectPage | None = None
        self.roster: RosterPage | None = None
        self._wants_roster = False
        self._being_typed: set[int] = set()  # the subjects that were left with everyone listed
        self.moves = MovesBanner(session)
        self.subjects = QListWidget()
        self.subjects.setAccessibleName(_("Subjects"))
        self.subjects.setFixedWidth(168)
        self.subjects.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.subjects.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.subjects.customContextMenuRequested.connect(self._subject_menu)
        self.subjects.currentRowChanged.connect(self._choose_subject)
        self._open = button(_("Open a file…"), self.import_wanted.emit, "primary")
        ways = row(
            STRETCH,
            self._open,
            button(_("Paste"), self.paste_wanted.emit),
            button(_("Type names"), self.show_roster),
            button(_("Try a sample"), self.sample_wanted.emit),
            STRETCH,
        )
        text = _("A list of scores, a table of subjects, a NEIS export or a frequency table.")
        self._empty = holder(invitation(_("Drop a file of scores here"), text, [ways, SchoolOffer(session)], "drop"))
        self._body = column(self.moves)
        side = column(
            (self.subjects, 1), button(_("Add subject"), self.add_subject), button(_("Roster"), self.show_roster)
        )
        self._full = holder(row(side, (self._body, 1), spacing=12, margin=12))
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
            if not set(keys) <= set(self.keys):
                self._wants_roster = False
            self._being_typed &= set(keys)
            chosen = self._row_to_choose(keys)
            self.keys = keys
            self.subjects.blockSignals(True)
            self.subjects.clear()
            self.subjects.addItems(names)
            self.subjects.setCurrentRow(chosen)
            self.subjects.blockSignals(False)
        self._show_page()
        self._pages.setCurrentWidget(self._full if self.page or self.roster else self._empty)

    def _row_to_choose(self, keys: list[int]) -> int:
        """That of the first new subject; else of the one on show; else the top one."""
        if self._wants_roster:
            return -1
        for line, key in enumerate(keys):
            if key not in self.keys:
                return line
        if self.page and self.page.key in keys:
            return keys.index(self.page.key)
        return 0

    def _choose_subject(self, line: int) -> None:
        if line >= 0:
            self._wants_roster = False
            self._show_page()

    def show_roster(self) -> None:
        self._wants_roster = True
        self.subjects.setCurrentRow(-1)
        self._refresh()
        self.take_focus()

    def add_subject(self) -> None:
        from gradeapp.views.subject.setup_dialog import SubjectDialog

        key = self.session.term.free_column_key()
        dialog = SubjectDialog(self.window(), self.session, key, new_score_subject(self.session.term, key))
        dialog.accepted.connect(self._go_to_first_mark)
        dialog.open()

    def _go_to_first_mark(self) -> None:
        """Or to the first name, while there is nobody."""
        if self.page:
            fields = self.page.table.fields
            self.page.table_view.go_to(0, len(fields) if self.page.table.keys else fields.index("name"))
            self.take_focus()

    def _show_page(self) -> None:
        term = self.session.term
        is_roster_alone = bool(term.students) and not term.subjects
        key = None
        if self.keys and not self._wants_roster:
            key = self.keys[self.subjects.currentRow()]
        self._show_subject_page(key)
        self._show_roster_page(self._wants_roster or is_roster_alone)
        self.moves.show_subject(key)

    def _show_subject_page(self, key: int | None) -> None:
        if self.page and (self.page.key != key or self.page.is_stale):
            self._put_away(self.page)
            self._remember_listing(self.page)
            self.page = None
        if key and not self.page:
            self.page = SubjectPage(self.session, key)
            self._body.insertWidget(0, self.page, 1)
            if key in self._being_typed and isinstance(self.page.table, ScoreList):
                self.page.table.list_everyone(True)

    def _remember_listing(self, page: SubjectPage) -> None:
        table = page.table
        self._being_typed.discard(page.key)
        if isinstance(table, ScoreList) and table.lists_everyone and table.results.members and not page.is_stale:
            self._being_typed.add(page.key)

    def _show_roster_page(self, wanted: bool) -> None:
        if self.roster and not wanted:
            self._put_away(self.roster)
            self.roster = None
        if wanted and not self.roster:
            self.roster = RosterPage(self.session, self.add_subject)
            self._body.insertWidget(0, self.roster, 1)

    def _put_away(self, page: SubjectPage | RosterPage) -> None:
        page.table_view.finish_editing()
        page.hide()
        page.deleteLater()

    def _subject_menu(self, point: QPoint) -> None:
        if page := self.page:
            actions = [
                (_("Set up the subject…"), page.set_up),
                (_("Remove the subject"), lambda: self.session.edit(remove_subject(self.session.term, page.key))),
            ]
            pop_up(self, self.subjects.mapToGlobal(point), actions)

    def _tell_moves(self, found: list[Moves]) -> None:
        """While a column is being filled in, each mark moves grades that were never anyone's."""
        table = self.page.table if self.page else None
        if isinstance(table, ScoreList) and table.is_taking_first_marks:
            found = []
        self.moves.tell(found)

    def take_focus(self) -> None:
        if page := self.page or self.roster:
            page.table_view.setFocus()
        else:
            self._open.setFocus()

    def start_search(self) -> None:
        if page := self.page or self.roster:
            page.search.setFocus()
            page.search.selectAll()

    def current_subject(self) -> int | None:
        return self.page.key if self.page else None
