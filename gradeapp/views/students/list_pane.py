"""The list of everyone, with the controls that narrow it."""

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gradeapp.engine.grades.record import MIXES
from gradeapp.engine.grades.scales import Cuts, Scale
from gradeapp.engine.grades.year_group import YearGroup
from gradeapp.i18n import _
from gradeapp.models.grades.record_list import AT_RISK_SIGN, FALLEN_SIGN, Groups, Listing, RecordList
from gradeapp.models.session import Session
from gradeapp.reports.record_columns import ESTIMATE_SIGN
from gradeapp.views.widgets.class_chooser import class_title
from gradeapp.views.widgets.controls import STRETCH, Choice, check_box, column, label, row, search_field
from gradeapp.views.widgets.table_view import TableView
from gradeapp.wording.grade_table import student_count
from gradeapp.wording.rules import scale_name
from gradeapp.wording.subject_groups import group_title


def group_options(year_group: YearGroup) -> list[tuple[str, Groups]]:
    options: list[tuple[str, Groups]] = [(_("All subjects"), None)]
    options += [(group_title(group), (group,)) for group in year_group.groups]
    options += [(group_title(name), mix) for name, mix in MIXES.items() if set(mix) <= set(year_group.groups)]
    return options


def _scale_title(scale: Scale | Cuts) -> str:
    if isinstance(scale, Scale):
        return scale_name(scale)
    return ", ".join(scale.labels)


def _legend() -> str:
    text = _("Averages and standings are unofficial.   {estimate} estimate   {risk} at risk   {fall} fell sharply")
    return text.format(estimate=ESTIMATE_SIGN, risk=AT_RISK_SIGN, fall=FALLEN_SIGN)


class ListPane(QWidget):
    person_changed = Signal()  # or what is known of them

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._is_private = False
        self.person: int | None = None
        self.table = RecordList(session)
        self.table_view = TableView(_("Student records"), self.table, header_lines=1)
        self.table_view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table_view.allow_sorting()
        self.search = search_field(_("Find a student"), self.table.search)
        self.classes: Choice[str] = Choice(_("Class"))
        self.groups: Choice[Groups] = Choice(_("Subject group"))
        self.scales: Choice[Scale | Cuts] = Choice(_("Scale"))
        for choice in (self.classes, self.groups, self.scales):
            choice.setMaximumWidth(170)
        self.flagged = check_box("", checked=False)
        self.count = label(kind="muted")
        top = row(self.classes, self.groups, self.scales, STRETCH, self.search)
        bottom = row(self.flagged, STRETCH, self.count)
        self.setLayout(column(top, (self.table_view, 1), bottom, label(_legend(), "muted", wrap=True)))
        self.classes.chosen.connect(self._narrow)
        self.flagged.clicked.connect(self._narrow)
        self.search.returnPressed.connect(self.table_view.setFocus)
        self.table.modelReset.connect(self._find_person_again)
        self.table_view.selectionModel().currentRowChanged.connect(self._follow_cursor)
        session.counselling_changed.connect(self._follow_notes)

    def show_listing(self, listing: Listing) -> None:
        titles_before = self.table.titles
        self._offer_scales(listing.year_group)
        self._offer_groups(listing)
        self.table.show(listing)
        self._offer_classes()
        self._offer_flagged()
        self._narrow()
        if self.table.titles != titles_before:
            self._move_sort_arrow()
        self.table_view.fit_columns(least=34)

    def width_of_whole_columns(self, usual: int, most: int) -> int:
        """A width that cuts through no figure, and shows the leading columns if `most` allows."""
        view = self.table_view
        width = 2 * view.frameWidth() + view.verticalScrollBar().sizeHint().width()
        for position in range(self.table.columnCount()):
            room = most if position < self.table.leading_columns else usual
            if width + view.columnWidth(position) > room:
                return width
            width += view.columnWidth(position)
        return max(width, usual)

    def set_private(self, is_private: bool) -> None:
        """While the list is out of sight, no edit may turn the page to someone else."""
        self._is_private = is_private
        self.setHidden(is_private)
        if not is_private:
            self._find_person_again()

    def _offer_scales(self, year_group: YearGroup) -> None:
        self.scales.set_options((_scale_title(scale), scale) for scale in year_group.scales)
        self.scales.set_value(year_group.scale)
        self.scales.setVisible(len(year_group.scales) > 1)

    def _offer_groups(self, listing: Listing) -> None:
        options = group_options(listing.year_group)
        self.groups.set_options(options)
        self.groups.set_value(listing.groups)
        self.groups.setVisible(len(options) > 1)

    def _offer_classes(self) -> None:
        classes = self.table.classes()
        self.classes.set_options([(_("All classes"), ""), *((class_title(name), name) for name in classes)])
        self.classes.set_value("")
        if len(classes) > 1 and self.table.class_shown in classes:
            self.classes.set_value(self.table.class_shown)
        self.classes.setVisible(len(classes) > 1)

    def _offer_flagged(self) -> None:
        count = len(self.table.flagged)
        self.flagged.setText(_("Only those who need attention ({count:,})").format(count=count))
        self.flagged.setVisible(count > 0)
        if not count:
            self.flagged.setChecked(False)

    def _move_sort_arrow(self) -> None:
        header = self.table_view.horizontalHeader()
        with QSignalBlocker(header):
            header.setSortIndicator(self.table.sorted_column, header.sortIndicatorOrder())

    def _narrow(self) -> None:
        wanted = (self.classes.value(), self.flagged.isChecked())
        if wanted != (self.table.class_shown, self.table.flagged_only):
            self.table.class_shown = self.classes.value()
            self.table.flagged_only = self.flagged.isChecked()
            self.table.search(self.table.query)

    def _find_person_again(self) -> None:
        """Whoever was chosen stays so while they are listed; otherwise the first is."""
        keys = self.table.keys
        self.count.setText(student_count(len(keys)))
        if not self._is_private and self.person not in keys:
            self.person = next(iter(keys), None)
        if self.person is not None and self.person in keys:
            self.table_view.go_to(keys.index(self.person), 0)
        self.person_changed.emit()

    def _follow_notes(self, people: set[int]) -> None:
        """An undo of someone else's notes turns to them, so that it is not out of sight."""
        history = self._session.document.gradebook_history
        if self._is_private or not history.redo or self.person in people:
            return
        for person in people.intersection(self.table.keys):
            self.table_view.go_to(self.table.keys.index(person), 0)

    def _follow_cursor(self, current: QModelIndex) -> None:
        if self._is_private or not current.isValid():
            return
        person = self.table.keys[current.row()]
        if person != self.person:
            self.person = person
            self.person_changed.emit()
