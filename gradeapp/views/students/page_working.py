"""An average opened up: the rows that it came from, and the sum."""

from decimal import Decimal
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from gradeapp.engine.grades.gradebook import Gradebook
from gradeapp.engine.grades.record import Pooled, RecordRow
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _
from gradeapp.reports.columns import Column, needed
from gradeapp.views.students.page_table import PageTable
from gradeapp.views.widgets.controls import button, column, label, row
from gradeapp.wording.estimates import as_estimate
from gradeapp.wording.targets import points_text
from gradeapp.wording.terms import term_label


class _Line(NamedTuple):
    row: RecordRow
    grade: Decimal  # as it is counted, which on nine is not the row's own


def _subject_name(line: _Line) -> str:
    name = line.row.subject.name
    return as_estimate(name) if line.row.is_estimate else name


def _columns(gradebook: Gradebook, pooled: Pooled) -> list[Column[_Line]]:
    has_terms = len(gradebook.terms) > 1
    has_ranks = any(source.standing for source in pooled.rows)
    columns: list[Column[_Line]] = [
        Column("term", _("Term"), lambda line: term_label(gradebook, line.row.term.key), needed=has_terms, words=True),
        Column("subject", _("Subject"), _subject_name, words=True),
        Column("rank", _("Rank"), lambda line: str(line.row.standing or ""), needed=has_ranks),
        Column("credits", _("Credits"), lambda line: line.row.subject.credits),
        Column("grade", _("Grade"), lambda line: line.grade),
        Column("points", _("Credits × grade"), lambda line: line.row.subject.credits * line.grade),
    ]
    return needed(columns)


class WorkingCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "info")
        self.title = label(size=1.05, wrap=True)
        self.sum = label(wrap=True)
        self.table = PageTable(_("The grades in this average"))
        self.dismiss = button(_("Close"))
        self.setLayout(column(row((self.title, 1), self.dismiss), self.sum, self.table, spacing=6, margin=10))
        self.hide()

    def show_average(self, gradebook: Gradebook, title: str, pooled: Pooled) -> None:
        average = pooled.average
        lines = []
        for source, counted in zip(pooled.rows, average.grades, strict=True):
            lines.append(_Line(row=source, grade=counted.points))
        self.title.setText(title)
        working = _("{points} (the sum of credits × grade) ÷ {credits} (the sum of credits) = {average}")
        points = points_text(average.points)
        self.sum.setText(working.format(points=points, credits=number_text(average.credits), average=average.value))
        self.show()
        self.table.fill(_columns(gradebook, pooled), lines)
