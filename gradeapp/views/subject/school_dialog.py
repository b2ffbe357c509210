"""The school's settings: its name, rule and scale, and how it credits a missed exam."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.marks import Policy
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import NINE, Scale
from gradeapp.engine.grades.school import CreditRule, School
from gradeapp.engine.grades.school_setup import subjects_brought_under
from gradeapp.engine.grades.settling import checked_rate
from gradeapp.engine.identity import tidy
from gradeapp.engine.numbers import number_text
from gradeapp.i18n import _, ngettext
from gradeapp.models.session import Session
from gradeapp.views.subject.grade_lists import ScaleDialog
from gradeapp.views.subject.remembered_school import set_school
from gradeapp.views.subject.rule_bar import scale_options
from gradeapp.views.subject.school_offer import korean_buttons
from gradeapp.views.widgets.controls import STRETCH, Choice, button, check_box, column, field, form, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, number_in
from gradeapp.wording.people import policy_name
from gradeapp.wording.rules import korean_requirement, rule_name

_WITH_A_RATE = (Policy.BY_MEANS, Policy.BY_REFERENCE)


class CreditRuleRow(QWidget):
    def __init__(self, reason: str, held: CreditRule) -> None:
        super().__init__()
        self.reason = reason
        self._held = held
        self.policy = Choice(reason, [(policy_name(policy), policy) for policy in (*_WITH_A_RATE, Policy.BELOW_LOWEST)])
        self.policy.set_value(held.policy)
        self.rate = field(f"{reason} · {_('Rate')}", number_text(held.rate), width=56)
        self._percentage = holder(row(self.rate, label("%"), spacing=4))
        self.setLayout(row(self.policy, self._percentage, STRETCH))
        self.policy.chosen.connect(self._show_rate)
        self._show_rate()

    def _show_rate(self) -> None:
        self._percentage.setVisible(self.policy.value() in _WITH_A_RATE)

    def value(self) -> CreditRule:
        policy = self.policy.value()
        if policy not in _WITH_A_RATE:
            return replace(self._held, policy=policy)
        return CreditRule(policy, rate=checked_rate(number_in(self.rate)))


class SchoolDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("School settings"))
        self._session = session
        school = session.term.school
        self.name = field(_("School"), school.name)
        self.rule: Choice[Rule | None] = Choice(_("Rule"))
        self.rule.set_options([(_("Not chosen"), None), *((rule_name(rule), rule) for rule in Rule)])
        self.rule.set_value(school.rule)
        self.scale: Choice[Scale | None] = Choice(_("Scale"))
        self.scale.setMaximumWidth(240)
        self._show_scale(school.scale)
        self.for_subjects = check_box("", checked=False)  # choosing ticks it; a new name alone regrades nothing
        self.approved = CreditRuleRow(_("Approved absence"), school.for_approved)
        self.illness = CreditRuleRow(_("Illness or another reason"), school.for_illness)
        self.unexcused = CreditRuleRow(_("Unexcused absence"), school.for_unexcused)
        self._lay_out()
        self.rule.chosen.connect(self._note_choice)
        self.scale.chosen.connect(self._note_choice)
        self._show_subjects()
        self.name.setFocus()

    def _lay_out(self) -> None:
        one_click = row(label(_("A Korean high school?")), *korean_buttons(self._choose_korean), STRETCH)
        korean = holder(column(one_click, label(korean_requirement(), wrap=True), margin=10), "info")
        grading = form(
            (_("School"), self.name),
            (_("Rule"), row(self.rule, STRETCH)),
            (_("Scale"), row(self.scale, button(_("Your own…"), self._edit_scale), STRETCH)),
        )
        absences = form(*((line.reason, line) for line in (self.approved, self.illness, self.unexcused)))
        body = column(
            korean,
            grading,
            self.for_subjects,
            label(_("Credit for a missed exam"), size=1.05),
            absences,
            label(_("New subjects and new documents follow these settings."), "muted", wrap=True),
            STRETCH,
            spacing=12,
        )
        self.set_body(body)
        self.setMinimumWidth(620)

    def _show_scale(self, scale: Scale | None) -> None:
        own = [scale] if scale else []
        self.scale.set_options([(_("Not chosen"), None), *scale_options(self._session.term, *own)])
        self.scale.set_value(scale)

    def _edit_scale(self) -> None:
        ScaleDialog(self, self.scale.value() or NINE, self._choose_scale).open()

    def _choose_scale(self, scale: Scale) -> None:
        self._show_scale(scale)
        self._note_choice()

    def _choose_korean(self, scale: Scale) -> None:
        self.rule.set_value(Rule.NEIS)
        self._choose_scale(scale)

    def _note_choice(self) -> None:
        self.for_subjects.setChecked(True)
        self._show_subjects()

    def _with_rule_and_scale(self) -> School:
        return replace(self._session.term.school, rule=self.rule.value(), scale=self.scale.value())

    def _show_subjects(self) -> None:
        count = len(subjects_brought_under(self._session.term, self._with_rule_and_scale()))
        text = ngettext(
            "Also change {count:,} subject of this term to this rule and scale",
            "Also change {count:,} subjects of this term to this rule and scale",
            count,
        )
        self.for_subjects.setText(text.format(count=count))
        self.for_subjects.setVisible(count > 0)

    def apply(self) -> bool:
        school = replace(
            self._with_rule_and_scale(),
            name=tidy(self.name.text()),
            for_approved=self.approved.value(),
            for_illness=self.illness.value(),
            for_unexcused=self.unexcused.value(),
        )
        return set_school(self._session, school, for_the_term=self.for_subjects.isChecked())
