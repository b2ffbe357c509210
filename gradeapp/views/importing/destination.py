"""Where an import goes: which document, and for a NEIS file which rule and scale."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.job import ImportJob, Purpose
from gradeapp.views.subject.remembered_school import remembered_school
from gradeapp.views.subject.rule_bar import rule_choice
from gradeapp.views.widgets.controls import STRETCH, Choice, holder, label, row


class DocumentBar(QWidget):
    changed = Signal()

    def __init__(self, term: Term, terms: Sequence[Term]) -> None:
        super().__init__()
        self._term = term
        self._terms = terms
        self._term_of_new_document = Term()
        self._term_of_new_document.school = remembered_school()
        self.document = Choice(_("Document"), [(_("Add to this document"), False), (_("Start a new document"), True)])
        self.rule = rule_choice()
        self.rule.set_value(Rule.NEIS)
        scales = [(_("5 grades (entered in 2025 or later)"), FIVE), (_("9 grades (entered earlier)"), NINE)]
        self.scale: Choice[Scale] = Choice(_("Scale"), scales)
        self.scale.setPlaceholderText(_("Which scale?"))
        used = {subject.scale for subject in term.subjects.values() if subject.rule is Rule.NEIS}
        self.scale.set_value(used.pop() if len(used) == 1 else None)
        self._neis = holder(row(label(_("NEIS file"), "muted"), self.rule, self.scale))
        self._asks_scale = False
        for choice in (self.rule, self.scale):
            choice.chosen.connect(self.changed)
        self.setLayout(row(self.document, self._neis, STRETCH, spacing=16))

    @property
    def new_document(self) -> bool:
        return self.document.value()

    @property
    def answered(self) -> bool:
        return not self._asks_scale or self.scale.currentIndex() >= 0

    def _defaults(self) -> dict[str, Any]:
        if self._asks_scale and self.answered:
            return {"rule": self.rule.value(), "scale": self.scale.value()}
        return {}

    def applied_to(self, job: ImportJob) -> ImportJob:
        job = replace(job, defaults=self._defaults())
        if self.new_document:
            return replace(job, term=self._term_of_new_document, terms=())
        return replace(job, term=self._term, terms=self._terms)

    def show_job(self, job: ImportJob) -> None:
        importing = job.purpose is Purpose.GRADEBOOK
        self._asks_scale = importing and job.neis and not job.term.school.has_chosen
        self.document.setVisible(importing and not all(term.is_empty for term in self._terms or [self._term]))
        self._neis.setVisible(self._asks_scale)
