"""The review in which a feed's waiting changes are accepted or dismissed."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_intake import Change, dismissal
from gradeapp.engine.contest.feed_review import review_feed
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.contest.review_dialog import ListReviewDialog
from gradeapp.views.widgets.controls import button
from gradeapp.wording.feeds import changes_text


class FeedReviewDialog(ListReviewDialog):
    def __init__(self, parent: QWidget, session: Session, control: ShowControl, changes: list[Change]) -> None:
        self._control = control
        self._changes = changes
        pass_over = button(_("Dismiss these changes"))
        review = review_feed(session.contest, changes)
        title = _("Changes from the feed")
        feed = session.contest.show.feed
        # Accepting follows the source, so the review opens on what the removals would do.
        super().__init__(parent, session, title, review, source=feed, removing=True, extras=[pass_over])
        self.dismiss.setText(_("Later"))
        self.confirm.setDefault(False)
        self.dismiss.setDefault(True)
        self.dismiss.setFocus()
        pass_over.clicked.connect(self._dismiss_changes)
        self.outdated.connect(self._bring_up_to_date)
        control.status_changed.connect(self._follow_feed)

    @property
    def _has_edit(self) -> bool:
        """Keeping those who are missing is a decision too."""
        return True

    def _remark(self) -> str:
        advice = _("What you dismiss comes back only if the feed changes it again.")
        return f"{changes_text(self._session.contest, self._changes)}\n{advice}"

    def _note_change(self, edit: ContestEdit) -> None:
        if "rehearsal" in edit.show:  # the changes were meant for the other copy
            self.reject()
        else:
            super()._note_change(edit)

    def _follow_feed(self) -> None:
        if self.isVisible() and not self._is_applying and self._current_changes() != self._changes:
            self._bring_up_to_date()

    def _current_changes(self) -> list[Change]:
        return self._control.feed_changes_to_review(self._changes[0].reason)

    def _bring_up_to_date(self) -> None:
        changes = self._current_changes()
        if not changes:
            self.reject()
            return
        self._changes = changes
        self.show_review(review_feed(self._session.contest, changes))

    def _settle(self, edit: ContestEdit) -> bool:
        """Like all that a feed does, it is not for Undo: the feed would only say it again."""
        self._is_applying = True
        try:
            return self._session.edit_contest(edit, undoable=False, confirmed=True)
        finally:
            self._is_applying = False

    def _dismiss_changes(self) -> None:
        if self._settle(ContestEdit(show=dismissal(self._session.contest, self._changes))):
            self.reject()

    def apply(self) -> bool:
        edit = self._review.edit
        if not self.removes_missing.value():
            kept = [change for change in self._changes if change.row is None]
            edit = replace(edit, show={**edit.show, **dismissal(self._session.contest, kept)})
        if not self._session.keep_copy_before_import(self._source):
            return False
        return self._settle(edit)
