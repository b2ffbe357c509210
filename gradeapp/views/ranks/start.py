"""The empty Ranks view: name the subjects, give the head-count, and start typing."""

import re

from PySide6.QtWidgets import QWidget

from gradeapp.engine.grades.edits import start_rank_table
from gradeapp.engine.identity import tidy
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import STRETCH, Banner, button, field, form, row
from gradeapp.views.widgets.dialogs import count_in, shown_in
from gradeapp.views.widgets.view import View, invitation


class StartPage(QWidget):
    def __init__(self, view: View) -> None:
        super().__init__()
        self._session = view.session
        self.subjects = field(_("Subjects"), _("Korean, Maths, English, Science, History"))
        self.head_count = field(_("Head-count"), hint=_("How many students take them, such as 255"))
        self.banner = Banner()
        for box in (self.subjects, self.head_count):
            box.returnPressed.connect(self.start)
        buttons = row(
            STRETCH,
            button(_("Start typing ranks"), self.start, "primary"),
            button(_("Import ranks…"), view.import_wanted.emit),
            button(_("Try a sample"), view.sample_wanted.emit),
            STRETCH,
        )
        text = _("Type each subject’s rank and the grade appears at once, for one student or a whole class.")
        fields = form((_("Subjects"), self.subjects), (_("Head-count"), self.head_count))
        self.setLayout(invitation(_("Turn ranks into grades"), text, [fields, self.banner, buttons]))

    def _names(self) -> list[str]:
        pieces = re.split("[,，、;\t]", self.subjects.text())
        return [name for name in map(tidy, pieces) if name]

    def start(self) -> None:
        with shown_in(self.banner):
            edit = start_rank_table(self._session.term, self._names(), count_in(self.head_count))
            self.banner.clear()
            self._session.edit(edit)
