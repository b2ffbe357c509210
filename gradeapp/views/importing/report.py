"""The lower half of the preview: what cannot be read, what would change, and what else to know."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from gradeapp.engine.grades.matching import describe
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable
from gradeapp.reading.job import ImportFile, ImportJob
from gradeapp.reading.table import Problem, Scope
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, row
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.people import cell_text, listed, student_label

_MOST_NAMES = 500


def _list(name: str) -> tuple[FixedTable, TableView]:
    table = FixedTable()
    sheet = TableView(name, table)
    sheet.horizontalHeader().setStretchLastSection(True)
    sheet.horizontalHeader().hide()
    sheet.setShowGrid(False)
    sheet.set_row_height(24)
    return table, sheet


class ImportReport(QTabWidget):
    problem_chosen = Signal(object)
    leave_out_wanted = Signal(object)  # a list of problems
    above_maximum_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tabBar().setAccessibleName(_("Notes"))
        self._problems: list[Problem] = []
        self.problems, self.problem_view = _list(_("To fix"))
        self.changes, self._change_sheet = _list(_("Changes"))
        self.unmatched, unmatched = _list(_("Not matched"))
        self.notes, notes = _list(_("Notes"))
        self._change_sheet.horizontalHeader().show()
        self.leave_out = button(_("Leave the student out"), lambda: self.leave_out_wanted.emit(self._selected()))
        self.leave_all_out = button(_("Leave them all out"), lambda: self.leave_out_wanted.emit(self._problems))
        self._allow = button(_("Accept marks above the maximum"), self.above_maximum_wanted.emit)
        fixes = row((self.problem_view, 1), column(self.leave_out, self.leave_all_out, self._allow, STRETCH))
        for layout in (fixes, column(self._change_sheet), column(unmatched), column(notes)):
            layout.setContentsMargins(0, 6, 0, 0)
            self.addTab(holder(layout), "")
        self.problem_view.selectionModel().currentChanged.connect(self._go_to_problem)
        self.problem_view.clicked.connect(self._go_to_problem)
        self.setFixedHeight(168)

    def _selected(self) -> list[Problem]:
        return [self._problems[at] for at in self.problem_view.selected_rows() or [0] if at < len(self._problems)]

    def _go_to_problem(self) -> None:
        if 0 <= (at := self.problem_view.currentIndex().row()) < len(self._problems):
            self.problem_chosen.emit(self._problems[at])

    def show_job(self, job: ImportJob, item: ImportFile) -> None:
        reading, plan, term = item.reading, job.plan, job.term
        self._problems = reading.problems if reading else []
        faults = [reading.describe(problem) for problem in self._problems] if reading else []
        faults += job.conflicts
        self.problems.show([""], [[CellLook(text, fault=True)] for text in faults])
        fixable = any(problem.scope is not Scope.FILE for problem in self._problems)
        self.leave_out.setEnabled(fixable)
        self.leave_all_out.setEnabled(fixable)
        capped = bool(reading) and any(
            found.maximum for table in (reading.tables if reading else []) for found in table.columns
        )
        self._allow.setVisible(fixable and capped and not item.choices.above_maximum)

        changes = [
            [student_label(term, change.student), change.subject, cell_text(change.old), cell_text(change.new), ""]
            for change in (plan.changes if plan else ())
        ]
        self.changes.show([_("Student"), _("Subject"), _("Before"), _("After"), ""], changes, right=(2, 3))
        self._change_sheet.fit_columns(least=90)

        unmatched = [*(job.joined.unmatched if job.joined else ()), *(plan.doubts if plan else ())]
        if plan:
            new = plan.new_students[:_MOST_NAMES]
            unmatched += [_("{student} is new to this document.").format(student=describe(student)) for student in new]
            if plan.absent:
                unmatched.insert(
                    0, _("Not in the file, and kept as they are: {names}").format(names=listed(term, plan.absent, 40))
                )
        self.unmatched.show([""], [[text] for text in unmatched])

        notes = [_("The choices made last time for this header are used again.")] * item.recalled
        notes += plan.notes if plan else ()
        notes += [*(reading.notes if reading else ()), *(job.joined.notes if job.joined else ())]
        for sheet in reading.sheets if reading else ():
            notes += [
                _("Row {row} is skipped: {reason}").format(row=at + 1, reason=why)
                for at, why in sorted(sheet.skipped.items())
            ]
        self.notes.show([""], [[text] for text in notes])

        titles = (_("To fix"), _("Changes"), _("Not matched"), _("Notes"))
        counts = (len(faults), len(changes), len(unmatched), len(notes))
        for at, (title, count) in enumerate(zip(titles, counts, strict=True)):
            self.setTabText(at, f"{title} ({count:,})")
            self.setTabVisible(at, bool(count))
        self.setVisible(any(counts))
        self.setCurrentIndex(next((at for at, count in enumerate(counts) if count), 0))
