"""Says that a term's credits look unset, since a file that states none gives every subject 1."""

from functools import partial

from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import Banner
from gradeapp.wording.terms import term_label


def terms_of_single_credits(year_group: YearGroup) -> set[int]:
    """A lone subject is weighed against nothing, so its credits do not matter."""
    credits_of = {}
    for record in year_group.by_person.values():
        for row in record.rows:
            if not row.term.details.is_mock_exam:
                credits_of[row.term.key, row.subject_key] = row.subject.credits
    if len(credits_of) < 2:
        return set()
    graded = {term for term, _subject in credits_of}
    weighted = {term for (term, _subject), amount in credits_of.items() if amount != 1}
    return graded - weighted


class CreditsBanner(Banner):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._dismissed: set[int] = set()

    def refresh(self, of_single_credits: set[int], *, wanted: bool) -> None:
        gradebook = self._session.document.gradebook
        unset = of_single_credits - self._dismissed
        terms = [key for key in gradebook.terms if key in unset]
        if not terms or not wanted:
            self.clear()
            return
        text = _("Every subject counts as 1 credit. Averages are weighted by credits, which the plan sets.")
        if len(gradebook.terms) > 1:
            text += " ({})".format(", ".join(term_label(gradebook, key) for key in terms))
        plan = (_("The term’s plan…"), partial(self._open_plan, terms[-1]))
        self.say(text, "info", [plan, (_("Dismiss"), partial(self._dismiss, terms))])

    def _dismiss(self, terms: list[int]) -> None:
        self._dismissed.update(terms)
        self.clear()

    def _open_plan(self, term: int) -> None:
        from gradeapp.views.subject.plan_dialog import PlanDialog

        self._session.show_term(term)
        PlanDialog(self.window(), self._session).open()
