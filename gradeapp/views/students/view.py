"""The Students view: everyone's averages in a list, and one student's page beside it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QSplitter, QStackedLayout

from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.models.session import Session
from gradeapp.reading.usual_subjects import group_of
from gradeapp.views.linking.banner import LinksBanner
from gradeapp.views.students.credits_banner import CreditsBanner
from gradeapp.views.students.list_pane import ListPane
from gradeapp.views.students.page import StudentPage
from gradeapp.views.widgets.controls import STRETCH, button, column, holder, row
from gradeapp.views.widgets.view import StudentInView, View, invitation

_WIDTHS = (620, 720)  # of the list and the page, in proportion


class StudentsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_stale = True
        self._is_private = False
        self._scale: Scale | Cuts | None = None  # None for the one with the most credits
        self.list = ListPane(session)
        self.table = self.list.table
        self.page = StudentPage(session)
        self.privacy = button("", self._toggle_privacy)
        self.printing = button(_("Print…"), self.print_wanted.emit)
        beside = holder(column(row(STRETCH, self.printing, self.privacy), (self.page, 1)))
        halves = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=12)
        halves.addWidget(self.list)
        halves.addWidget(beside)
        halves.setSizes(_WIDTHS)
        self._open = button(_("Open a file…"), self.import_wanted.emit, "primary")
        self._empty = holder(self._invitation())
        self.links = LinksBanner(session)
        self.credits = CreditsBanner(session)
        self._full = holder(column(self.links, self.credits, (halves, 1), margin=12))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._full)
        self._name_privacy_button()
        self.list.person_changed.connect(self._show_page)
        self.list.scales.chosen.connect(self._choose_scale)
        session.term_changed.connect(self._follow_edit)
        session.other_term_shown.connect(self._follow_edit)

    def _invitation(self) -> QLayout:
        ways = row(STRETCH, self._open, button(_("Try a sample"), self.sample_wanted.emit), STRETCH)
        text = _(
            "Drop NEIS’s 교과학습발달상황 files here, or any file of scores or ranks. "
            "Each student gets a page with their averages, trend and subjects."
        )
        return invitation(_("See each student’s record"), text, [ways], "drop")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._refresh()

    def _follow_edit(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._refresh()

    def _choose_scale(self, scale: Scale | Cuts) -> None:
        self._scale = scale
        self._refresh()

    def _year_group(self) -> YearGroup:
        gradebook = self.session.document.gradebook
        year_group = YearGroup(gradebook, group_of, self._scale)
        if self._scale is None or self._scale in year_group.scales:
            return year_group
        return YearGroup(gradebook, group_of)  # the chosen scale has gone from the gradebook

    def _refresh(self) -> None:
        terms = self.session.document.gradebook.terms.values()
        rows = sum(len(term.students) for term in terms)
        year_group = self.session.compute(rows, lambda _progress: self._year_group())
        if year_group is None:
            return
        self._is_stale = False
        self.list.show_year_group(year_group)
        self._refresh_banners()
        has_records = any(record.rows for record in year_group.by_person.values())
        self._pages.setCurrentWidget(self._full if has_records or self._is_private else self._empty)

    def _refresh_banners(self) -> None:
        self.links.refresh(wanted=not self._is_private)
        self.credits.refresh(self.table.year_group, wanted=not self._is_private)

    def _show_page(self) -> None:
        year_group = self.table.year_group
        record = None
        if self.list.person is not None:
            record = year_group.by_person.get(self.list.person)
        self.page.show_record(year_group, record)
        self.privacy.setEnabled(record is not None or self._is_private)
        self.printing.setEnabled(record is not None)

    def student_in_view(self) -> StudentInView:
        return StudentInView(person=self.list.person, scale=self.table.year_group.scale, is_private=self._is_private)

    @property
    def is_private(self) -> bool:
        return self._is_private

    def _name_privacy_button(self) -> None:
        if self._is_private:
            self.privacy.setText(_("Back to everyone"))
        else:
            self.privacy.setText(_("Show only this student"))

    def _toggle_privacy(self) -> None:
        self._is_private = not self._is_private
        self.list.set_private(self._is_private)
        self.page.set_private(self._is_private)
        self._refresh_banners()
        self._name_privacy_button()
        self.privacy_changed.emit()
        self.take_focus()

    def take_focus(self) -> None:
        if self._is_private:
            self.page.setFocus()  # on the button, a stray Space would bring everyone back
        elif self._pages.currentWidget() is self._full:
            self.list.table_view.setFocus()
        else:
            self._open.setFocus()

    def start_search(self) -> None:
        self.list.search.setFocus()
        self.list.search.selectAll()
