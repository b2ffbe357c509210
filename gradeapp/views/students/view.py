"""The Students view: everyone's averages in a list, and one student's page beside it."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QSplitter, QStackedLayout, QWidget

from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.models.grades.record_list import Groups, Listing
from gradeapp.models.grades.year_groups import most_grades, year_group_of
from gradeapp.models.session import Session, TermChange, is_long
from gradeapp.progress import Progress
from gradeapp.views.linking.banner import LinksBanner
from gradeapp.views.students.credits_banner import CreditsBanner, terms_of_single_credits
from gradeapp.views.students.list_pane import ListPane, group_options
from gradeapp.views.students.page import StudentPage
from gradeapp.views.widgets.controls import STRETCH, Banner, button, column, holder, row
from gradeapp.views.widgets.dialogs import shown_in
from gradeapp.views.widgets.view import StudentInView, View, invitation

_USUAL_SHARE = 0.46  # of the width, for the list
_LARGEST_SHARE = 0.56
_MARGIN = 12


class _Overview(NamedTuple):
    listing: Listing
    of_single_credits: set[int]  # terms


class StudentsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._is_stale = True
        self._is_private = False
        self._scale: Scale | Cuts | None = None  # None for the one with the most credits
        self._groups: Groups = None
        self._of_single_credits: set[int] = set()
        self.list = ListPane(session)
        self.table = self.list.table
        self.page = StudentPage(session)
        self.privacy = button("", self._toggle_privacy)
        self.printing = button(_("Print…"), self.print_wanted.emit)
        beside = holder(column(row(STRETCH, self.printing, self.privacy), (self.page, 1)))
        halves = self._halves = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=12)
        halves.addWidget(self.list)
        halves.addWidget(beside)
        self._is_divided_by_hand = False
        halves.splitterMoved.connect(self._keep_division)
        self._open = button(_("Open a file…"), self.import_wanted.emit, "primary")
        self._empty = holder(self._invitation())
        self._resume = button(_("Work them out"), self.catch_up, "primary")
        self.trouble = Banner()
        self._waiting = holder(self._waiting_page())
        self.links = LinksBanner(session)
        self.credits = CreditsBanner(session)
        self._full = holder(column(self.links, self.credits, (halves, 1), margin=_MARGIN))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._full)
        self._pages.addWidget(self._waiting)
        self._name_privacy_button()
        self.list.person_changed.connect(self._show_page)
        self.list.scales.chosen.connect(self._choose_scale)
        self.list.groups.chosen.connect(self._choose_groups)
        session.term_changed.connect(self._follow_edit)
        session.other_term_shown.connect(self._start_over)

    def _invitation(self) -> QLayout:
        ways = row(STRETCH, self._open, button(_("Try a sample"), self.sample_wanted.emit), STRETCH)
        text = _(
            "Drop NEIS’s 교과학습발달상황 files here, or any file of scores or ranks. "
            "Each student gets a page with their averages, trend and subjects."
        )
        return invitation(_("See each student’s record"), text, [ways], "drop")

    def _waiting_page(self) -> QLayout:
        text = _("They are shown once they have been worked out from the latest marks.")
        return invitation(_("Averages and standings"), text, [row(self.trouble), row(STRETCH, self._resume, STRETCH)])

    def _keep_division(self) -> None:
        self._is_divided_by_hand = True

    def _divide_width(self) -> None:
        if self._is_divided_by_hand:
            return
        room = self.width() - 2 * _MARGIN - self._halves.handleWidth()
        usual = round(room * _USUAL_SHARE)
        most = round(room * _LARGEST_SHARE)
        of_list = self.list.width_of_whole_columns(usual, most)
        self._halves.setSizes([of_list, room - of_list])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._divide_width()

    def catch_up(self) -> bool:
        """False if that was cancelled, and the list is still behind the marks."""
        if self._is_stale:
            self._refresh()
        return not self._is_stale

    def _follow_edit(self, change: TermChange) -> None:
        if not change.is_in_vain:
            self._start_over()

    def _start_over(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale and self._is_large():
            self._pages.setCurrentWidget(self._waiting)
            QTimer.singleShot(0, self, self._catch_up_in_sight)  # not in the middle of showing the window
        else:
            self.catch_up()

    def _catch_up_in_sight(self) -> None:
        if self.isVisible():
            self.catch_up()

    def _choose_scale(self, scale: Scale | Cuts) -> None:
        self._scale = scale
        self._start_over()
        self._keep_focus_on(self.list.scales)

    def _choose_groups(self, groups: Groups) -> None:
        self._groups = groups
        self._refresh()
        self._keep_focus_on(self.list.groups)

    def _keep_focus_on(self, chooser: QWidget) -> None:
        """It was out of sight during the wait, and the next arrow key is still meant for it."""
        if self._is_large() and chooser.isVisible():
            chooser.setFocus()

    def _grade_count(self) -> int:
        return most_grades(self.session.document.gradebook)

    def _is_large(self) -> bool:
        return is_long(self._grade_count())

    def _year_group(self, progress: Progress) -> YearGroup:
        if not self._is_stale:
            return self.table.year_group
        return year_group_of(self.session.document.gradebook, self._scale, progress)

    def _work_out(self, progress: Progress) -> _Overview:
        """It touches no widget, so a task may do it."""
        year_group = self._year_group(progress)
        offered = dict(group_options(year_group)).values()
        groups = self._groups if self._groups in offered else None
        listing = self.table.listing_of(year_group, groups, progress)
        return _Overview(listing=listing, of_single_credits=terms_of_single_credits(year_group))

    def _refresh(self) -> None:
        """Figures that no longer hold are out of sight until the new ones are there."""
        if self._is_large():
            self._pages.setCurrentWidget(self._waiting)
            self._resume.hide()
        self.trouble.clear()
        overview = None
        with shown_in(self.trouble):
            overview = self.session.compute(self._grade_count(), self._work_out)
        if overview is None:
            self._is_stale = True
            self._pages.setCurrentWidget(self._waiting)
            self._resume.setVisible(not self.trouble.text())
            return
        self._is_stale = False
        self._show(overview)

    def _show(self, overview: _Overview) -> None:
        has_waited = self._pages.currentWidget() is self._waiting
        self._groups = overview.listing.groups
        self._of_single_credits = overview.of_single_credits
        self.list.show_listing(overview.listing)
        self._divide_width()
        self._refresh_banners()
        has_records = any(record.rows for record in self.table.year_group.by_person.values())
        self._pages.setCurrentWidget(self._full if has_records or self._is_private else self._empty)
        if has_waited:
            self.take_focus()

    def _refresh_banners(self) -> None:
        self.links.refresh(wanted=not self._is_private)
        self.credits.refresh(self._of_single_credits, wanted=not self._is_private)

    def _show_page(self) -> None:
        year_group = self.table.year_group
        record = None
        if self.list.person is not None:
            record = year_group.by_person.get(self.list.person)
        self.page.show_record(year_group, record)
        self.privacy.setEnabled(record is not None or self._is_private)
        self.printing.setEnabled(record is not None)

    def student_in_view(self) -> StudentInView:
        scale = self._scale if self._is_stale else self.table.year_group.scale
        return StudentInView(person=self.list.person, scale=scale, is_private=self._is_private)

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
        if self._pages.currentWidget() is self._waiting:
            self._waiting.setFocus()
        elif self._is_private:
            self.page.setFocus()  # on the button, a stray Space would bring everyone back
        elif self._pages.currentWidget() is self._full:
            self.list.table_view.setFocus()
        else:
            self._open.setFocus()

    def start_search(self) -> None:
        self.list.search.setFocus()
        self.list.search.selectAll()
