"""Before a document's first report card, the user confirms the rule and the scale."""

from dataclasses import replace

from PySide6.QtWidgets import QRadioButton, QWidget

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.subject import Grading
from gradeapp.engine.grades.term import Term
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, column, holder, label
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.wording.rules import korean_requirement, names_by_method, rule_name, scale_name


def _ranked_subjects(term: Term) -> list[int]:
    return [key for key, subject in term.subjects.items() if subject.in_rank_table and subject.grading is Grading.RANK]


def _present_rules(term: Term, keys: list[int]) -> str:
    by_method = names_by_method(term.subjects[key] for key in keys)
    return "\n".join(f"{method}: {', '.join(names)}" for method, names in by_method.items())


class ConfirmRuleDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Confirm the rule and scale"))
        self._session = session
        self._keys = _ranked_subjects(session.term)
        self.keep = QRadioButton(_("Keep what each subject has now"))
        self.keep.setChecked(True)
        self.neis = {scale: QRadioButton(f"{rule_name(Rule.NEIS)} · {scale_name(scale)}") for scale in (FIVE, NINE)}
        now = label(_present_rules(session.term, self._keys), "muted", wrap=True)
        now.setContentsMargins(22, 0, 0, 0)
        requirement = holder(column(label(korean_requirement(), wrap=True), margin=10), "info")
        intro = label(
            _("The rules can give the same rank different grades. Which should these report cards use?"), wrap=True
        )
        self.set_body(
            column(intro, requirement, self.keep, now, *self.neis.values(), STRETCH, spacing=10), _("Confirm")
        )
        self.setMinimumWidth(560)

    def _chosen_scale(self) -> Scale | None:
        """None keeps what each subject has."""
        for scale, option in self.neis.items():
            if option.isChecked():
                return scale
        return None

    def apply(self) -> bool:
        term = self._session.term
        scale = self._chosen_scale()
        changed = self._keys if scale else []
        edit = change_subjects(term, changed, self.windowTitle(), rule=Rule.NEIS, scale=scale)
        school = replace(term.school, rule_confirmed=True)
        return self._session.edit_gradebook(GradebookEdit(edit.label, terms={term.key: edit}, school=school))
