"""The rule and the scale, always in sight."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NAMED_SCALES, Scale
from gradeapp.engine.grades.subject import Subject
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.tables import as_tool_tip
from gradeapp.views.widgets.controls import Choice, label, row
from gradeapp.wording.rules import rule_name, rule_summary, scale_name

_MIXED = -1  # with nothing chosen, a combo box shows its placeholder


def rule_choice() -> Choice[Rule]:
    return Choice(_("Rule"), [(rule_name(rule), rule) for rule in Rule])


def scale_options(term: Term, *others: Scale) -> list[tuple[str, Scale]]:
    scales = [*NAMED_SCALES.values(), *(subject.scale for subject in term.subjects.values()), *others]
    return [(scale_name(scale), scale) for scale in dict.fromkeys(scales)]


class RuleBar(QWidget):
    chosen = Signal(object)  # the fields of Subject to change

    def __init__(self, term: Term) -> None:
        super().__init__()
        self._term = term
        self._shown: Sequence[Subject] = ()
        self.rule = rule_choice()
        self.scale: Choice[Scale | None] = Choice(_("Scale"))
        self.scale.setMaximumWidth(200)
        for choice in (self.rule, self.scale):
            choice.setPlaceholderText(_("Mixed"))
        self.rule.chosen.connect(lambda rule: self.chosen.emit({"rule": rule}))
        self.scale.chosen.connect(self._choose_scale)
        self.setLayout(row(label(_("Rule"), "muted"), self.rule, label(_("Scale"), "muted"), self.scale))

    def show_subjects(self, subjects: Sequence[Subject]) -> None:
        self._shown = subjects
        self._show_rules({subject.rule for subject in subjects})
        self._show_scales({subject.scale for subject in subjects})
        self.setEnabled(bool(subjects))

    def _show_rules(self, rules: set[Rule]) -> None:
        if len(rules) == 1:
            (rule,) = rules
            self.rule.set_value(rule)
            self.rule.setToolTip(as_tool_tip(rule_summary(rule)))
        else:
            self.rule.setCurrentIndex(_MIXED)
            self.rule.setToolTip("")

    def _show_scales(self, scales: set[Scale]) -> None:
        self.scale.set_options([*scale_options(self._term, *scales), (_("Your own…"), None)])
        if len(scales) == 1:
            (scale,) = scales
            self.scale.set_value(scale)
        else:
            self.scale.setCurrentIndex(_MIXED)

    def _choose_scale(self, scale: Scale | None) -> None:
        if scale:
            self.chosen.emit({"scale": scale})
            return
        from gradeapp.views.subject.grade_lists import ScaleDialog

        self.show_subjects(self._shown)
        ScaleDialog(self, self._shown[0].scale, lambda own: self.chosen.emit({"scale": own})).open()
