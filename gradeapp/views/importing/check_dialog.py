"""The disagreements between a finished sheet and its recomputation."""

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.reading.checking import Check, check_table, verdict
from gradeapp.reading.role_names import figure_name
from gradeapp.reading.table import Table
from gradeapp.views.subject.rule_bar import rule_choice, scale_options
from gradeapp.views.widgets.controls import Choice, column
from gradeapp.views.widgets.dialogs import Dialog, run_long, shown_in
from gradeapp.views.widgets.findings import Findings


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, table: Table, check: Check, term: Term) -> None:
        super().__init__(parent, _("Check a finished sheet"))
        self._table = table
        self.rule, self.scale = rule_choice(), Choice(_("Scale"), scale_options(term))
        self.rule.set_value(check.rule)
        self.scale.set_value(check.scale)
        self.rule.chosen.connect(self._check_again)
        self.scale.chosen.connect(self._check_again)
        self.findings = Findings(_("Disagreements"), self.rule, self.scale)
        self.set_body(column(self.findings), "")
        self.fit(1040, 560)
        self._show(check)

    def _check_again(self) -> None:
        rule, scale = self.rule.value(), self.scale.value()
        with shown_in(self.banner):
            self._show(run_long(self, _("Checking…"), lambda _progress: check_table(self._table, rule, scale)))

    def _show(self, check: Check) -> None:
        rows = [[d.who, d.subject, figure_name(d.figure), d.stated, d.computed, d.reason] for d in check.disagreements]
        titles = [_("Student"), _("Subject"), _("Figure"), _("The sheet says"), _("It should be"), _("Why")]
        self.findings.show_rows(verdict(check), titles, rows, (3, 4))
        self.banner.say(" ".join(check.notes) or ("" if rows else _("Everything agrees.")))
