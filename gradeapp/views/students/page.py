"""One student's page. Nothing on it names anyone else."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QStackedLayout, QWidget

from gradeapp.engine.grades.record import Pooled, Record
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.reports.student_tables import TrendPoint, average_table, trend_of
from gradeapp.views.students.page_averages import AveragesBox
from gradeapp.views.students.page_counselling import CounsellingBox
from gradeapp.views.students.page_heading import PageHeading
from gradeapp.views.students.page_subjects import SubjectsBox
from gradeapp.views.students.page_working import WorkingCard
from gradeapp.views.widgets.controls import STRETCH, column, holder, label, set_shown
from gradeapp.views.widgets.trend import TrendWidget

_TWO_COLUMNS_FROM = 1200  # pixels of width
_TREND_HEIGHT = 190


def _ungrouped_text(record: Record) -> str:
    """Empty where no subject has a group, since there are then no groups' averages to mislead."""
    rows = [row for row in record.rows if not row.term.details.is_mock_exam]
    names = dict.fromkeys(row.subject.name for row in rows if not row.group)
    if not names or not any(row.group for row in rows):
        return ""
    text = _("In no subject group, so left out of group and mix averages: {subjects}. The term’s plan sets the group.")
    return text.format(subjects=", ".join(names))


class StudentPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._record: Record | None = None
        self.heading = PageHeading()
        self.averages = AveragesBox()
        self.ungrouped = label(kind="muted", wrap=True)
        self.working = WorkingCard()
        self.trend = TrendWidget()
        self.subjects = SubjectsBox()
        self.counselling = CounsellingBox(session)
        self._lay_out()
        self.heading.overall.opened.connect(self._open_overall)
        self.heading.on_nine.opened.connect(self._open_on_nine)
        self.averages.opened.connect(self._open)
        self.trend.point_chosen.connect(self._open_point)
        self.working.dismiss.clicked.connect(self._close_working)

    def _lay_out(self) -> None:
        self.trend.setFixedHeight(_TREND_HEIGHT)
        self._trend_card = holder(column(self.trend, margin=10), "card")
        first = column(self.averages, self.ungrouped, self.working, self._trend_card, STRETCH, spacing=14)
        second = column(self.subjects, self.counselling, STRETCH, spacing=14)
        self._halves = column(first, second, spacing=16)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(holder(self._halves))
        self._nobody = label(_("Choose a student to see their page."), "muted", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._somebody = holder(column(self.heading, (self._scroll, 1), spacing=12))
        self._states = QStackedLayout(self)
        self._states.addWidget(self._nobody)
        self._states.addWidget(self._somebody)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() >= _TWO_COLUMNS_FROM:
            self._halves.setDirection(QBoxLayout.Direction.LeftToRight)
            self._halves.setStretch(0, 1)
        else:
            self._halves.setDirection(QBoxLayout.Direction.TopToBottom)
            self._halves.setStretch(0, 0)
        self._halves.setStretch(1, 1)

    def show_record(self, year_group: YearGroup, record: Record | None) -> None:
        if record is not self._record:
            self.working.hide()
        self._record = record
        self.counselling.show_record(record)
        if record is None:
            self._states.setCurrentWidget(self._nobody)
            return
        gradebook = self._session.document.gradebook
        self.heading.show_record(year_group, record)
        self.averages.show_averages(average_table(gradebook, record))
        self.ungrouped.setText(_ungrouped_text(record))
        set_shown(self.ungrouped, bool(self.ungrouped.text()))
        trend = trend_of(gradebook, record)
        self.trend.show_trend(trend)
        set_shown(self._trend_card, len(trend.points) > 1 or bool(trend.mock_exams))
        self.subjects.show_record(gradebook, record)
        self._states.setCurrentWidget(self._somebody)

    def set_private(self, is_private: bool) -> None:
        """The student or a parent is looking on."""
        self.counselling.set_private(is_private)

    def _open_overall(self) -> None:
        if self._record:
            self._open(self.heading.overall.title, self._record.overall)

    def _open_on_nine(self) -> None:
        if self._record:
            self._open(_("Each rank graded again on nine grades"), self._record.on_nine)

    def _open_point(self, point: TrendPoint) -> None:
        self._open(point.label, point.pooled)

    def _open(self, title: str, pooled: Pooled | None) -> None:
        if pooled is not None:
            self.working.show_average(self._session.document.gradebook, title, pooled)
            QTimer.singleShot(0, self, self._scroll_to_working)  # once it has its place

    def _scroll_to_working(self) -> None:
        """As much of it as fits, from its top."""
        bar = self._scroll.verticalScrollBar()
        place = self.working.geometry()
        showing_its_end = place.bottom() - self._scroll.viewport().height() + 1
        bar.setValue(min(place.top(), max(bar.value(), showing_its_end)))

    def _close_working(self) -> None:
        self.averages.table.setFocus()
        self.working.hide()
