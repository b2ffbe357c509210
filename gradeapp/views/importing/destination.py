"""Where an import goes: which document, which exam, and for a NEIS file which rule and scale."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.subject import Source
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.job import ImportJob, Purpose
from gradeapp.reading.roles import Role
from gradeapp.views.subject.rule_bar import rule_choice
from gradeapp.views.widgets.controls import STRETCH, Choice, holder, label, row

_ANOTHER_EXAM, _CORRECTIONS = "\0", "\1"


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

    def applied_to(self, job: ImportJob) -> ImportJob:
        exam = self.exam.value() if self.exam.count() and not self.new_document else ""
        defaults = (
            {"rule": self.rule.value(), "scale": self.scale.value()} if self._asks_scale and self.answered else {}
        )
        term = Term() if self.new_document else self._term
        another, part = exam == _ANOTHER_EXAM if exam else None, "" if exam in (_ANOTHER_EXAM, _CORRECTIONS) else exam
        return replace(job, term=term, defaults=defaults, another_exam=another, into_part=part)

    def show_job(self, job: ImportJob) -> None:
        importing = job.purpose is Purpose.GRADEBOOK
        columns = job.joined.table.columns if job.joined else []
        names = {column.name for column in columns if column.role is Role.SCORE}
        known = [s for s in job.term.subjects.values() if s.name in names and s.source is Source.SCORES]
        if known and not self.exam.count():
            parts = dict.fromkeys(part.name for subject in known if subject.weighted for part in subject.parts)
            ways = [(_("Placed automatically"), ""), (_("Another exam"), _ANOTHER_EXAM)]
            self.exam.set_options(ways + ([(name, name) for name in parts] or [(_("Corrections"), _CORRECTIONS)]))
        self._asks_scale = importing and job.neis
        self.document.setVisible(importing and not self._term.is_empty)
        self._exam.setVisible(importing and bool(known))
        self._neis.setVisible(self._asks_scale)
