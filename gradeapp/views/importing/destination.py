"""Where an import goes: which document, which exam, and for a NEIS file which rule and scale."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.subject import Source, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.job import ImportJob, Purpose
from gradeapp.reading.roles import Role
from gradeapp.views.subject.rule_bar import rule_choice
from gradeapp.views.widgets.controls import STRETCH, Choice, holder, label, row

# Choices beside the names of parts, which cannot be these.
_AUTOMATIC = ""
_ANOTHER_EXAM = "\0"
_CORRECTIONS = "\1"


def _known_subjects(job: ImportJob) -> list[Subject]:
    """The subjects of scores that both the document and the files have."""
    if job.joined is None:
        return []
    names = {column.name for column in job.joined.table.columns if column.role is Role.SCORE}
    return [
        subject for subject in job.term.subjects.values() if subject.name in names and subject.source is Source.SCORES
    ]


def _exam_options(subjects: list[Subject]) -> list[tuple[str, str]]:
    names = []
    for subject in subjects:
        if subject.weighted:
            names += [part.name for part in subject.parts]
    corrections = [(name, name) for name in dict.fromkeys(names)] or [(_("Corrections"), _CORRECTIONS)]
    return [(_("Placed automatically"), _AUTOMATIC), (_("Another exam"), _ANOTHER_EXAM), *corrections]


class Destination(QWidget):
    changed = Signal()

    def __init__(self, term: Term) -> None:
        super().__init__()
        self._term = term
        self.document = Choice(_("Document"), [(_("Add to this document"), False), (_("Start a new document"), True)])
        self.exam: Choice[str] = Choice(_("These marks are"))
        self.rule = rule_choice()
        self.rule.set_value(Rule.NEIS)
        scales = [(_("5 grades (entered in 2025 or later)"), FIVE), (_("9 grades (entered earlier)"), NINE)]
        self.scale: Choice[Scale] = Choice(_("Scale"), scales)
        self.scale.setPlaceholderText(_("Which scale?"))
        used = {subject.scale for subject in term.subjects.values() if subject.rule is Rule.NEIS}
        self.scale.set_value(used.pop() if len(used) == 1 else None)
        self._exam = holder(row(label(_("These marks are"), "muted"), self.exam))
        self._neis = holder(row(label(_("NEIS file"), "muted"), self.rule, self.scale))
        self._asks_scale = False
        for choice in (self.document, self.exam, self.rule, self.scale):
            choice.chosen.connect(self.changed)
        self.setLayout(row(self.document, self._exam, self._neis, STRETCH, spacing=16))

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
        job = replace(job, term=self._term, defaults=self._defaults(), another_exam=None, into_part="")
        if self.new_document:
            return replace(job, term=Term())
        if not self.exam.count() or self.exam.value() == _AUTOMATIC:
            return job
        exam = self.exam.value()
        if exam in (_ANOTHER_EXAM, _CORRECTIONS):
            return replace(job, another_exam=exam == _ANOTHER_EXAM)
        return replace(job, another_exam=False, into_part=exam)

    def show_job(self, job: ImportJob) -> None:
        importing = job.purpose is Purpose.GRADEBOOK
        known = _known_subjects(job)
        if known and not self.exam.count():
            self.exam.set_options(_exam_options(known))
        self._asks_scale = importing and job.neis
        self.document.setVisible(importing and not self._term.is_empty)
        self._exam.setVisible(importing and bool(known))
        self._neis.setVisible(self._asks_scale)
