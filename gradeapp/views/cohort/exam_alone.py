"""One exam of a subject looked at alone: its distribution, cutoffs, ranks and class means."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.exams import exam_results, exams_held
from gradeapp.engine.grades.results import Results
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.cohort.summary import Summary
from gradeapp.views.subject import review_tables
from gradeapp.views.widgets.controls import Choice, column, row
from gradeapp.views.widgets.findings import FindingsPanel

_WHOLE_SUBJECT = None


class ExamAlone(QWidget):
    """Hidden until `chooser` names an exam. `looking` says whether it then stands in for the whole subject."""

    looking = Signal(bool)

    def __init__(self, session: Session, key: int) -> None:
        super().__init__()
        self._session = session
        self._key = key
        self.chooser: Choice[int | None] = Choice(_("Look at one exam alone"))
        self.chooser.setToolTip(_("Look at one exam alone"))
        self.chooser.setMaximumWidth(170)
        self.chooser.chosen.connect(self._show_chosen)
        self.summary: Summary | None = None
        self.hide()

    def _build(self, results: Results) -> Summary:
        """Not before an exam is chosen, so that a subject's page opens sooner."""
        summary = Summary(results)
        self.ranks = FindingsPanel(_("Ranks"))
        self.classes = FindingsPanel(_("Classes"))
        tables = row((self.ranks, 2), (self.classes, 3), spacing=14)
        self.setLayout(column(summary, (tables, 1)))
        return summary

    def refresh(self) -> None:
        exams = exams_held(self._session.term.results(self._key))
        chosen = self.chooser.value() if self.chooser.count() else _WHOLE_SUBJECT
        options = [(_("{part} alone").format(part=exam.name), exam.key) for exam in exams]
        self.chooser.set_options([(_("All parts"), _WHOLE_SUBJECT), *options])
        if any(exam.key == chosen for exam in exams):
            self.chooser.set_value(chosen)
        self.chooser.setVisible(bool(exams))
        self._show_chosen()

    def _show_chosen(self) -> None:
        part = self.chooser.value()
        is_looking = part is not None
        if part is not None:
            self._show_exam(exam_results(self._session.term, self._key, part))
        if is_looking == self.isHidden():
            self.looking.emit(is_looking)
            self.setVisible(is_looking)

    def _show_exam(self, results: Results) -> None:
        if self.summary is None:
            self.summary = self._build(results)
        self.summary.show_results(results)
        term = self._session.term
        review_tables.exam_ranks_table(term, results).show_in(self.ranks)
        review_tables.show_classes(term, results, self.classes)
