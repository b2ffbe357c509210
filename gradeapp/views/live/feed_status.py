"""The feed on the console: how it is doing, its pause, its question, and what waits for review."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedQuestion
from gradeapp.i18n import _
from gradeapp.models.contest.show_control import ShowControl
from gradeapp.models.session import Session
from gradeapp.views.live.feed_review import FeedReviewDialog
from gradeapp.views.widgets.controls import Banner, ElidedLabel, button, row
from gradeapp.wording.feeds import waiting_text


class FeedStatus(QWidget):
    """The pause and the status. The console places the two banners, `question` and `waiting`."""

    used = Signal()

    def __init__(self, session: Session, control: ShowControl) -> None:
        super().__init__()
        self._session = session
        self._control = control
        self.pause = button(_("Pause the feed"), self._toggle_pause)
        self.pause.setCheckable(True)
        self.status = ElidedLabel(kind="muted")
        self.question = Banner()
        self.waiting = Banner()
        self.setLayout(row(self.pause, self.status))
        control.status_changed.connect(self.refresh)

    def refresh(self) -> None:
        contest = self._session.contest
        self.setVisible(bool(contest.show.feed))
        self.pause.setChecked(contest.show.feed_paused)
        self.status.setText(self._control.feed_status())
        self.waiting.say(waiting_text(contest, self._control.feed_waiting), "warning", [(_("Review…"), self._review)])
        self._show_question()

    def _toggle_pause(self) -> None:
        self._session.set_show(feed_paused=not self._session.contest.show.feed_paused)
        self.refresh()  # it shows what the document holds, even if the change was refused
        self.used.emit()

    def _show_question(self) -> None:
        question = self._control.feed_question
        if question is None:
            self.question.clear()
            return
        answers = [(answer.text, partial(self._answer, question, answer)) for answer in question.answers]
        held = _("Nothing new from the feed goes on air until you answer.")
        self.question.say(f"{question.text} {held}", "warning", answers)

    def _answer(self, question: FeedQuestion, answer: FeedAnswer) -> None:
        self._control.answer_feed(question, answer)
        self.used.emit()

    def _review(self) -> None:
        if changes := self._control.feed_changes_to_review():
            dialog = FeedReviewDialog(self.window(), self._session, self._control, changes)
            dialog.finished.connect(self.used)
            dialog.open()
