"""The top of a student's page: who it is, their overall average, and their standing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gradeapp.engine.grades.record import Record
from gradeapp.engine.grades.scales import NINE
from gradeapp.engine.grades.standing import Standing
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.views.widgets.controls import STRETCH, ElidedLabel, button, column, label, row, set_shown
from gradeapp.views.widgets.theme import scaled_font
from gradeapp.wording.people import student_label

_FIGURE_SIZE = 1.3


class _Figure(QFrame):
    """Hidden while it has nothing to say."""

    opened = Signal()

    def __init__(self, title: str, *, opens: bool) -> None:
        super().__init__()
        self.title = title
        self.value = button("", self.opened.emit) if opens else label()
        self.value.setFont(scaled_font(self.font(), _FIGURE_SIZE, bold=True))
        self.value.setMinimumHeight(36)
        self.setLayout(column(label(title, "muted"), self.value, spacing=2))

    def say(self, text: str) -> None:
        self.value.setText(text)
        self.value.setAccessibleName(f"{self.title} {text}")
        set_shown(self, bool(text))


def _standing_text(standing: Standing | None) -> str:
    return str(standing) if standing and standing.size > 1 else ""


class PageHeading(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "card")
        self.who = ElidedLabel(size=1.5)
        self.overall = _Figure(_("Average grade"), opens=True)
        self.on_nine = _Figure(_("On nine"), opens=True)
        self.in_class = _Figure(_("In class"), opens=False)
        self.in_year = _Figure(_("In year"), opens=False)
        unofficial = label(_("Averages and standings are unofficial."), "muted")
        figures = row(self.overall, self.on_nine, self.in_class, self.in_year, STRETCH, spacing=24)
        self.setLayout(column(row((self.who, 1), unofficial), figures, spacing=6, margin=12))

    def show_record(self, year_group: YearGroup, record: Record) -> None:
        self.who.setText(student_label(record.home_term, record.person))
        self.overall.say(str(record.overall.value) if record.overall else "")
        on_nine = None if record.scale == NINE else record.on_nine
        self.on_nine.say(str(on_nine.value) if on_nine else "")
        self.in_class.say(_standing_text(year_group.in_class.get(record.person)))
        self.in_year.say(_standing_text(year_group.in_year.get(record.person)))
