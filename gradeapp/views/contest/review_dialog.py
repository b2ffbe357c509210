"""What a list or a feed would change, shown before any of it is accepted."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.review import Difference, Review, removing_missing
from gradeapp.i18n import _, ngettext
from gradeapp.models.session import Session
from gradeapp.views.widgets.controls import STRETCH, Choice, column, holder, label, row
from gradeapp.views.widgets.dialogs import Dialog, shown_in
from gradeapp.views.widgets.findings import FindingsPanel
from gradeapp.wording.reviews import ReviewColumns, changes_nothing, review_headline


class ListReviewDialog(Dialog):
    """Accepting makes the review's edit. If the contest changes first, `outdated` asks for `show_review` again."""

    outdated = Signal()

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        review: Review,
        *,
        source: str,
        removing: bool = False,
        extras: Sequence[QWidget] = (),
    ) -> None:
        super().__init__(parent, title)
        self._session = session
        self._source = source  # it names the safety copy
        self._keeping = review
        self._review = review
        self._is_applying = False
        self.headline = label(size=1.25)
        self.remark = label(kind="muted", wrap=True)
        self.awards = FindingsPanel(_("Award changes"))
        self.changed = FindingsPanel(_("Changed"))
        self.new = FindingsPanel(_("Newly listed"))
        self.missing = FindingsPanel(_("Missing"))
        self.lost = FindingsPanel(_("Corrections replaced"))
        self.kept = FindingsPanel(_("Corrections kept"))
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Changes"))
        for panel in (self.awards, self.changed, self.new, self.missing, self.lost, self.kept):
            self.tabs.addTab(panel, "")
        self.removes_missing = Choice(_("Those who are missing"), [(_("Keep them"), False), (_("Remove them"), True)])
        self._missing_count = label()
        self._missing_row = holder(row(self._missing_count, self.removes_missing, STRETCH))
        self.set_body(column(self.headline, self.remark, (self.tabs, 1)), _("Accept"), (self._missing_row, 9), *extras)
        self.removes_missing.set_value(removing)
        self.removes_missing.chosen.connect(self._choose_about_missing)
        session.contest_changed.connect(self._note_change)
        self._work_out()
        if self.tabs.isHidden():
            self.resize(520, self.sizeHint().height())
        else:
            self.fit(1000, 580)

    def show_review(self, review: Review) -> None:
        """In place of one that is outdated."""
        self._keeping = review
        shown = self.tabs.currentIndex()
        self._work_out()
        if self.tabs.isTabVisible(shown):
            self.tabs.setCurrentIndex(shown)
        if not self.banner.text():
            self.banner.say(_("The contest has changed meanwhile, and this review has been brought up to date."))
        self.confirm.setEnabled(True)
        self.removes_missing.setEnabled(True)

    def _choose_about_missing(self) -> None:
        with shown_in(self.banner):
            self._work_out()
        self.removes_missing.set_value(self._review is not self._keeping)  # the work may have been cancelled

    def _work_out(self) -> None:
        contest = self._session.contest
        review = self._keeping
        if review.missing and self.removes_missing.value():
            review = self._session.run_long(_("Working…"), lambda _progress: removing_missing(contest, self._keeping))
        self._review = review
        self._show_lists()
        self._show_summary()

    def _show_lists(self) -> None:
        review = self._review
        self._columns = ReviewColumns(self._session.contest, review)
        kept = [Difference(before=each.placing, after=each.placing) for each in review.overruled]
        self._fill(self.awards, review.award_changes, _("Final awards over everyone, announced or not."))
        self._fill(self.changed, review.changed, _("The list says something new about them."))
        self._fill(self.new, review.new, _("They match nobody here. A name spelt another way shows as new."))
        self._fill(self.missing, review.missing, _("The list has no row for them."))
        self._fill(self.lost, review.lost_corrections, _("The list’s new score replaces one that was typed by hand."))
        self._fill(self.kept, kept, _("The list repeats a score that was corrected by hand. The correction stays."))
        filled = [at for at in range(self.tabs.count()) if self.tabs.isTabVisible(at)]
        self.tabs.setCurrentIndex(min(filled, default=0))
        self.tabs.setVisible(bool(filled))

    def _fill(self, panel: FindingsPanel, rows: Sequence[Difference], words: str) -> None:
        columns = self._columns.of(rows)
        texts = [[each.text(difference) for each in columns] for difference in rows]
        figures = [at for at, each in enumerate(columns) if each.is_figure]
        panel.show_rows(words, [each.title for each in columns], texts, figures)
        at = self.tabs.indexOf(panel)
        self.tabs.setTabText(at, f"{panel.table_view.accessibleName()} ({len(rows):,})")
        self.tabs.setTabVisible(at, bool(rows))

    def _show_summary(self) -> None:
        review = self._review
        self.headline.setText(review_headline(review))
        self.remark.setText(self._remark())
        self.confirm.setText(_("Accept") if self._has_edit else _("Close"))
        count = len(review.missing)
        missing = ngettext("{count:,} contestant has no row:", "{count:,} contestants have no row:", count)
        self._missing_count.setText(missing.format(count=count))
        self._missing_row.setVisible(count > 0)
        if count := len(review.lost_corrections):
            lost = ngettext(
                "{count:,} correction made by hand would be replaced.",
                "{count:,} corrections made by hand would be replaced.",
                count,
            )
            self.banner.say(lost.format(count=count), "warning")
        else:
            self.banner.clear()

    @property
    def _has_edit(self) -> bool:
        return bool(self._review.edit.entrants or self._review.edit.events)

    def _remark(self) -> str:
        if not self._has_edit:
            return _("The list has nothing new, so there is nothing to accept.")
        if self._session.contest.announced_in_all_groups and not changes_nothing(self._review):
            return _("Nothing changes until you accept. Scores that are on air then change there too.")
        return _("Nothing changes until you accept, and Undo takes all of it back.")

    def _note_change(self, edit: ContestEdit) -> None:
        """The edit holds whole records, so accepting it now could undo what has just happened."""
        if self._is_applying or not self.isVisible() or not (edit.entrants or edit.events or edit.drop):
            return
        self.confirm.setEnabled(False)
        self.removes_missing.setEnabled(False)
        self.banner.say(_("The contest has changed since this review was made."), "warning")
        self.outdated.emit()

    def apply(self) -> bool:
        if not self._has_edit:
            return True
        self._is_applying = True
        try:
            if not self._session.keep_copy_before_import(self._source):
                return False
            return self._session.edit_contest(self._review.edit)
        finally:
            self._is_applying = False
