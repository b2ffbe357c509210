"""The disagreements between a finished sheet and its recomputation."""

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.checking import Check
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.checking import check_table
from gradeapp.reading.table import Table
from gradeapp.views.subject.rule_bar import rule_choice, scale_options
from gradeapp.views.widgets.controls import Choice, column
from gradeapp.views.widgets.dialogs import Dialog, run_long, shown_in
from gradeapp.views.widgets.findings import FindingsPanel
from gradeapp.wording.checking import check_notes, disagreement_texts, verdict


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, table: Table, check: Check, term: Term) -> None:
        super().__init__(parent, _("Check a finished sheet"))
        self._table = table
        self.rule = rule_choice()
        self.scale = Choice(_("Scale"), scale_options(term))
        self.rule.set_value(check.rule)
        self.scale.set_value(check.scale)
        self.rule.chosen.connect(self._check_again)
        self.scale.chosen.connect(self._check_again)
        self.findings = FindingsPanel(_("Disagreements"), self.rule, self.scale)
        self.set_body(column(self.findings), "")
        self.fit(1040, 560)
        self._show(check)

    def _check_again(self) -> None:
        rule = self.rule.value()
        scale = self.scale.value()
        with shown_in(self.banner):
            self._show(run_long(self, _("Checking…"), lambda _progress: check_table(self._table, rule, scale)))

    def _show(self, check: Check) -> None:
        titles = {
            "student": _("Student"),
            "subject": _("Subject"),
            "figure": _("Figure"),
            "stated": _("The sheet says"),
            "computed": _("It should be"),
            "reason": _("Why"),
        }
        rows = []
        for disagreement in check.disagreements:
            texts = disagreement_texts(disagreement)
            rows.append([getattr(texts, name) for name in titles])
        numbers = tuple(list(titles).index(name) for name in ("stated", "computed"))
        self.findings.show_rows(verdict(check), list(titles.values()), rows, numbers)
        notes = check_notes(check)
        if not notes and not rows:
            notes = [_("Everything agrees.")]
        self.banner.say(" ".join(notes))
