"""The top of the Cohort view: figures, the histogram, the grade table and what a score would get."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from gradeapp.engine.grades.results import Results
from gradeapp.engine.numbers import parse_number
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable, shade_of
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, column, field, label, row
from gradeapp.views.widgets.histogram import HistogramWidget
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.explain import explain_blank_grade, explain_what_if
from gradeapp.wording.grade_table import figures, grade_table, grade_table_titles


class Summary(QFrame):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._results = results
        self.histogram, self.grades = HistogramWidget(), FixedTable()
        self.figures = [label(size=1.2) for _figure in figures(results)]
        self.what_if, self.answer = field(_("What would this score get?"), width=64), ElidedLabel()
        self.what_if.textChanged.connect(self._answer)
        self.blanks = ElidedLabel(kind="muted")
        self._table = table = TableView(_("Grade table"), self.grades)
        table.setProperty("kind", "bare")
        table.setShowGrid(False)
        table.set_row_height(23)
        table.setFixedWidth(410)
        table.horizontalHeader().setStretchLastSection(True)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setMinimumHeight(9 * 23 + table.fontMetrics().height() + 18)
        stats = [
            column(label(name, "muted"), value, spacing=0)
            for (name, _text), value in zip(figures(results), self.figures, strict=True)
        ]
        left = column(row(*stats, STRETCH, spacing=26), (self.histogram, 1), spacing=2)
        asking = row(label(_("What would this score get?"), "muted"), self.what_if, (self.answer, 1))
        self.setLayout(
            column((row((left, 1), table, spacing=12), 1), row((asking, 3), (self.blanks, 4)), spacing=2, margin=10)
        )
        self.blanks.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._show()

    def show_results(self, results: Results) -> None:
        if results is not self._results:
            self._results = results
            self._show()

    def _show(self) -> None:
        cohort = self._results.cohort
        for shown, (_name, text) in zip(self.figures, figures(self._results), strict=True):
            shown.setText(text)
        rows, blanks = [], []
        for at, (name, *texts) in enumerate(grade_table(cohort)):
            why = "" if cohort.bands[at].students or not cohort.size else explain_blank_grade(cohort, at)
            blanks += [why] if why else []
            cells = (CellLook(text, right=True, muted=bool(why), tip=why) for text in texts)
            rows.append([CellLook(chip=name, shade=shade_of(at, len(cohort.labels)), tip=why), *cells])
        self.grades.show(grade_table_titles(), rows, right=range(5))
        self._table.fit_columns(least=64)
        self.blanks.setText(" ".join(blanks))
        self.histogram.show_cohort(cohort)
        self._answer()

    def _answer(self) -> None:
        self.answer.setText("")
        self.histogram.mark(None)
        if self.what_if.text().strip() and self._results.cohort.places:
            try:
                score = parse_number(self.what_if.text())
            except InputError as error:
                self.answer.setText(str(error))
            else:
                self.answer.setText(explain_what_if(self._results, score))
                self.histogram.mark(self._results.ranked_score(score))
