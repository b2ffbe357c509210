"""A student's subjects, a term at a time."""

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import Record
from gradeapp.i18n import _
from gradeapp.reports.student_tables import SubjectTable, subject_table
from gradeapp.views.students.page_table import PageTable
from gradeapp.views.widgets.controls import STRETCH, Choice, column, label, row, set_shown


class SubjectsBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._subjects = SubjectTable(columns=(), rows=())
        self._has_chosen = False  # a choice holds from one student to the next
        self._chosen: int | None = None  # None for all terms
        self.terms: Choice[int | None] = Choice(_("Term"))
        self.table = PageTable(_("Subjects"))
        self.setLayout(column(row(label(_("Subjects"), size=1.1), self.terms, STRETCH), self.table, spacing=6))
        self.terms.chosen.connect(self._choose)

    def show_record(self, gradebook: Gradebook, record: Record) -> None:
        self._subjects = subject_table(gradebook, record)
        names = {subject.term.key: subject.term_name for subject in self._subjects.rows}
        self.terms.set_options([*((name, key) for key, name in names.items()), (_("All terms"), None)])
        if self._has_chosen and self._chosen in (None, *names):
            self.terms.set_value(self._chosen)
        elif record.home_term.key in names:
            self.terms.set_value(record.home_term.key)
        else:
            self.terms.set_value(next(reversed(names), None))
        set_shown(self.terms, len(gradebook.terms) > 1)
        set_shown(self, bool(names))
        self._fill()

    def _choose(self, term: int | None) -> None:
        self._has_chosen = True
        self._chosen = term
        self._fill()

    def _fill(self) -> None:
        term = self.terms.value()
        if term is None:
            self.table.fill(self._subjects.columns, self._subjects.rows)
            return
        rows = [subject for subject in self._subjects.rows if subject.term.key == term]
        columns = [each for each in self._subjects.columns if each.key != "term" and any(map(each.text, rows))]
        self.table.fill(columns, rows)
