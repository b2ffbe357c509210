"""One part's line in the dialog that settles a student."""

from decimal import Decimal
from typing import assert_never

from gradeapp.engine.grades import settling
from gradeapp.engine.grades.crediting import Crediting
from gradeapp.engine.grades.marks import Cell, CreditedMark, Policy, parse_mark
from gradeapp.engine.grades.projection import so_far
from gradeapp.engine.grades.subject import Part, Subject
from gradeapp.engine.grades.term import Term
from gradeapp.engine.numbers import number_text
from gradeapp.engine.scores import parse_score
from gradeapp.errors import InputError
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import Choice, field, holder, label, row
from gradeapp.views.widgets.dialogs import number_in
from gradeapp.wording.people import cell_text, policy_name


def _mark_text(cell: Cell | None) -> str:
    if not isinstance(cell, CreditedMark):
        return cell_text(cell)
    if cell.value is None:
        return cell.reason
    return number_text(cell.value)


class PartRow:
    """A mark as entered, or the policy by which it is credited."""

    def __init__(self, term: Term, subject: Subject, part: Part, student: int, proposal: CreditedMark | None) -> None:
        self.part = part
        self.name = part.name or subject.name
        self._student = student
        self._crediting = Crediting(subject, term.cells)
        self._to_come = {part.key for part in so_far(subject, term.cells).to_come}
        self._proposal = proposal
        self._cell = term.cell(part.key, student)
        self._reason = settling.reason_missed(self._cell)

        self.mark = field(self.name, _mark_text(self._cell), width=84)
        self._first_text = self.mark.text()
        policies = [(policy_name(policy), policy) for policy in settling.possible_policies(subject)]
        self.policy: Choice[Policy | None] = Choice(self.name, [(_("As entered"), None), *policies])
        references = [(other.name, other.key) for other in settling.possible_references(subject, part)]
        self.reference = Choice(_("Reference exam"), references)
        self.reference.set_value(settling.usual_reference(subject, part))
        self.rate = field(_("Rate"), number_text(settling.usual_rate(term.school, self._reason)), width=50)
        self.by_reference = holder(row(self.reference, self.rate, label("%")))
        self.outcome = label(kind="muted")
        if isinstance(self._cell, CreditedMark):
            self._show_credit(self._cell)
        elif proposal:
            self._show_credit(proposal)

        self.policy.chosen.connect(lambda _policy: self._forget_proposal())
        for signal in (self.policy.chosen, self.reference.chosen, self.rate.textEdited, self.mark.textEdited):
            signal.connect(lambda _value: self._preview())
        self._preview()

    def _show_credit(self, credit: CreditedMark) -> None:
        self.policy.set_value(credit.policy)
        if credit.reference is not None:
            self.reference.set_value(credit.reference)
            self.rate.setText(number_text(credit.rate))

    def _forget_proposal(self) -> None:
        self._proposal = None

    def follow_proposal(self, *, wanted: bool) -> None:
        """A policy that the user has chosen stays."""
        if self._proposal:
            self.policy.set_value(self._proposal.policy if wanted else None)
            self._preview()

    def cell(self) -> Cell | None:
        policy = self.policy.value()
        if policy is None:
            return self._as_entered()
        credit = self._credit(policy)
        if self._crediting.mark(self.part, self._student, credit) is None and credit.reference not in self._to_come:
            raise InputError(_("There is no mark to work it out from"))
        return credit

    def _as_entered(self) -> Cell | None:
        untouched = self.mark.text() == self._first_text
        if untouched and not isinstance(self._cell, CreditedMark):
            return self._cell
        return parse_mark(self.mark.text(), self.part.maximum)

    def _credit(self, policy: Policy) -> CreditedMark:
        match policy:
            case Policy.TYPED:
                return CreditedMark(policy, reason=self._reason, value=self._typed_value())
            case Policy.BELOW_LOWEST:
                return CreditedMark(policy, reason=self._reason)
            case Policy.BY_MEANS | Policy.BY_REFERENCE:
                rate = settling.checked_rate(number_in(self.rate))
                return CreditedMark(policy, reason=self._reason, reference=self.reference.value(), rate=rate)
            case _:
                assert_never(policy)

    def _typed_value(self) -> Decimal | None:
        if not self.mark.text().strip():
            return None
        try:
            return parse_score(self.mark.text(), self.part.maximum)
        except InputError:
            self.mark.setFocus()
            raise

    def _preview(self) -> None:
        policy = self.policy.value()
        self.mark.setEnabled(policy in (None, Policy.TYPED))
        self.by_reference.setEnabled(policy in settling.POLICIES_WITH_REFERENCE)
        self.outcome.setText(self._outcome_text(policy))

    def _outcome_text(self, policy: Policy | None) -> str:
        if policy is None:
            return ""
        try:
            credit = self._credit(policy)
        except InputError:
            return "= ?"
        if credit.reference in self._to_come:
            return _("Waits for {part}").format(part=self.reference.currentText())
        mark = self._crediting.mark(self.part, self._student, credit)
        if mark is None:
            return "= ?"
        return f"= {number_text(mark)}"
