"""Before a document's first report card, the user confirms the rule and the scale."""

from dataclasses import replace

from PySide6.QtWidgets import QRadioButton, QWidget

from gradeapp.engine.grades.edits import change_subjects
from gradeapp.engine.grades.gradebook import GradebookEdit
from gradeapp.engine.grades.rules import Rule
from gradeapp.engine.grades.scales import FIVE, NINE
from gradeapp.engine.grades.subject import Grading
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, column, holder, label
from gradeapp.views.widgets.dialogs import Dialog
from gradeapp.wording.rules import korean_requirement, names_by_method, rule_name, scale_name


class ConfirmRuleDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, _("Confirm the rule and scale"))
        self._session = session
        self._keys = [key for key, s in session.term.subjects.items() if s.in_rank_table and s.grading is Grading.RANK]
        names = names_by_method(session.term.subjects[key] for key in self._keys)
        self.keep = QRadioButton(_("Keep what each subject has now"))
        self.keep.setChecked(True)
        self.neis = {scale: QRadioButton(f"{rule_name(Rule.NEIS)} · {scale_name(scale)}") for scale in (FIVE, NINE)}
        now = label("\n".join(f"{method}: {', '.join(own)}" for method, own in names.items()), "muted", wrap=True)
        now.setContentsMargins(22, 0, 0, 0)
        requirement = holder(column(label(korean_requirement(), wrap=True), margin=10), "info")
        intro = label(
            _("The rules can give the same rank different grades. Which should these report cards use?"), wrap=True
        )
        self.set_body(
            column(intro, requirement, self.keep, now, *self.neis.values(), STRETCH, spacing=10), _("Confirm")
        )
        self.setMinimumWidth(560)

    def apply(self) -> bool:
        scale = next((scale for scale, option in self.neis.items() if option.isChecked()), None)
        edit = change_subjects(
            self._session.term, self._keys if scale else (), self.windowTitle(), rule=Rule.NEIS, scale=scale
        )
        term = self._session.term
        school = replace(term.school, rule_confirmed=True)
        return self._session.edit_gradebook(GradebookEdit(edit.label, terms={term.key: edit}, school=school))
