"""The roster in the Cohort view: where a term with no files begins."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.edits import remove_students
from gradeapp.i18n import _
from gradeapp.models.grades.roster_list import RosterList
from gradeapp.models.session import Session
from gradeapp.views.widgets.class_chooser import ClassChooser
from gradeapp.views.widgets.controls import STRETCH, Action, Banner, column, label, row, search_field
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.grade_table import student_count


class RosterPage(QWidget):
    def __init__(self, session: Session, add_subject: Callable[[], object]) -> None:
        super().__init__()
        self.session = session
        self._add_subject = add_subject
        self.table = RosterList(session, self)
        self.table_view = TableView(_("Roster"), self.table, numbered=True)
        self.table_view.allow_sorting()
        self.table_view.horizontalHeader().setStretchLastSection(True)
        self.table_view.actions_here = self._actions
        self.search = search_field(_("Find a student"), self.table.search)
        self.count = label(kind="muted")
        self.next_step = Banner()
        self.banner = Banner()
        top = row(label(_("Roster"), size=1.35), self.count, STRETCH, ClassChooser(self.table), self.search)
        self.setLayout(column(top, self.next_step, (self.table_view, 1), self.banner))
        self.table.rejected.connect(self.banner.complain)
        self.search.returnPressed.connect(self.table_view.setFocus)
        session.term_changed.connect(self._refresh)
        self.table_view.go_to(0, self.table.fields.index("name"))
        self._refresh()

    def _refresh(self) -> None:
        term = self.session.term
        self.count.setText(student_count(len(term.students)))
        self.banner.clear()
        if term.subjects:
            self.next_step.clear()
            return
        advice = _("Type or paste the names; ID, class and number are optional. Then add a subject for their marks.")
        self.next_step.say(advice, "info", [(_("Add subject"), self._add_subject)])

    def _remove_selected(self) -> None:
        students = self.table.students_at(self.table_view.selected_rows())
        self.session.edit(remove_students(self.session.term, students))

    def _actions(self) -> list[Action | None]:
        return [*self.table_view.cell_actions(), None, (_("Remove students"), self._remove_selected)]
