"""The top of the Cohort view: figures, the histogram, the grade table and what a score would get."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame

from gradeapp.engine.grades.results import Results
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.models.tables import CellLook, FixedTable, shade_of
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, column, field, label, row
from gradeapp.views.widgets.histogram import HistogramWidget
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.explain import explain_blank_grade, explain_what_if, what_if_question
from gradeapp.wording.grade_table import figures, figures_tip, grade_table, grade_table_titles

_ROW_HEIGHT = 23
_ROWS_IN_SIGHT = 9


class Summary(QFrame):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self._results = results
        self.figures = {name: label(size=1.2) for name, _text in figures(results)}
        for name in (_("Mean"), _("Standard deviation")):
            self.figures[name].installEventFilter(self)
        self.histogram = HistogramWidget()
        self.grades = FixedTable()
        self._grades_view = self._make_grades_view()
        self.question = label(kind="muted")
        self.what_if = field(_("What would this score get?"), width=64)
        self.what_if.textChanged.connect(self._answer)
        self.answer = ElidedLabel()
        self.blanks = ElidedLabel(kind="muted")
        self.blanks.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._lay_out()
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A figure's tip takes a pass over every student, so it is worked out only when asked for."""
        if event.type() == QEvent.Type.ToolTip:
            watched.setProperty("toolTip", figures_tip(self._results))
        return False

    def _make_grades_view(self) -> TableView:
        view = TableView(_("Grade table"), self.grades)
        view.setProperty("kind", "bare")
        view.setShowGrid(False)
        view.set_row_height(_ROW_HEIGHT)
        view.setFixedWidth(410)
        view.horizontalHeader().setStretchLastSection(True)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setMinimumHeight(_ROWS_IN_SIGHT * _ROW_HEIGHT + view.fontMetrics().height() + 18)
        return view

    def _lay_out(self) -> None:
        titled = [column(label(name, "muted"), figure, spacing=0) for name, figure in self.figures.items()]
        chart = column(row(*titled, STRETCH, spacing=26), (self.histogram, 1), spacing=2)
        top = row((chart, 1), self._grades_view, spacing=12)
        asking = row(self.question, self.what_if, (self.answer, 1))
        bottom = row((asking, 1), (self.blanks, 1))
        self.setLayout(column((top, 1), bottom, spacing=2, margin=10))

    def show_results(self, results: Results) -> None:
        if results is not self._results:
            self._results = results
            self._show()

    def _show(self) -> None:
        for name, text in figures(self._results):
            self.figures[name].setText(text)
        self._show_grades()
        self.histogram.show_cohort(self._results.cohort)
        self.question.setText(what_if_question(self._results))
        self._answer()

    def _show_grades(self) -> None:
        cohort = self._results.cohort
        rows = []
        blanks = []
        for grade, (name, *texts) in enumerate(grade_table(cohort)):
            why_blank = ""
            if cohort.size and not cohort.bands[grade].students:
                why_blank = explain_blank_grade(cohort, grade)
                blanks.append(why_blank)
            chip = CellLook(chip=name, shade=shade_of(grade, len(cohort.labels)), tip=why_blank)
            cells = [CellLook(text, right=True, muted=bool(why_blank), tip=why_blank) for text in texts]
            rows.append([chip, *cells])
        titles = grade_table_titles(self._results.subject.grading)
        self.grades.show(titles, rows, right=range(len(titles)))
        self._grades_view.fit_columns(least=64)
        self.blanks.setText(" ".join(blanks))
        self.blanks.setHidden(not blanks)

    def _answer(self) -> None:
        self.answer.setText("")
        self.histogram.mark(None)
        if not self.what_if.text().strip() or not self._results.cohort.places:
            return
        try:
            score = parse_score(self.what_if.text())
        except InputError as error:
            self.answer.setText(str(error))
            return
        self.answer.setText(explain_what_if(self._results, score))
        self.histogram.mark(self._results.ranked_score(score))
