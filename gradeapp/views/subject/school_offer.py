"""One click that sets up a Korean high school."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from gradeapp.engine.grades.scales import FIVE, NINE, Scale
from gradeapp.engine.grades.school_setup import as_korean_high_school
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.models.tables import as_tool_tip
from gradeapp.views.subject.remembered_school import set_school
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, label, row
from gradeapp.wording.rules import korean_requirement, rule_name, scale_name


def korean_buttons(choose: Callable[[Scale], object]) -> list[QPushButton]:
    buttons = []
    for scale in (FIVE, NINE):
        made = button(scale_name(scale), partial(choose, scale))
        made.setToolTip(as_tool_tip(korean_requirement()))
        buttons.append(made)
    return buttons


class SchoolOffer(QWidget):
    """A quiet line for an empty view. Once the school has chosen, it only says what."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        question = label(_("A Korean high school?"), "muted")
        self._offer = holder(row(STRETCH, question, *korean_buttons(self._choose), STRETCH))
        self.chosen = label(kind="muted")
        self.setLayout(column(self._offer, row(STRETCH, self.chosen, STRETCH), spacing=0))
        session.term_changed.connect(self._refresh)
        self._refresh()

    def _choose(self, scale: Scale) -> None:
        set_school(self._session, as_korean_high_school(self._session.term.school, scale), for_the_term=True)

    def _refresh(self) -> None:
        school = self._session.term.school
        # One click must not regrade ranks that were typed in another view.
        self._offer.setVisible(not school.has_chosen and not self._session.term.subjects)
        self.chosen.setVisible(school.has_chosen)
        if school.rule and school.scale:
            text = _("New subjects follow the school settings: {rule} · {scale}")
            self.chosen.setText(text.format(rule=rule_name(school.rule), scale=scale_name(school.scale)))
