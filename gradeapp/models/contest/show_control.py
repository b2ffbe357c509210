"""Keeps a document's show running for as long as it is open, whichever view is in front."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gradeapp.broadcast.feeds.feed import FeedAnswer, FeedContest, FeedQuestion
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_intake import Change, Reason
from gradeapp.models.contest.wake_lock import WakeLock
from gradeapp.models.session import Session

if TYPE_CHECKING:
    from gradeapp.broadcast.on_air import OnAir


class ShowControl(QObject):
    """Gives the running show a timer, and the console a signal."""

    status_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._show = RunningShow(session.document)
        self._told_status: object = None
        self._is_playing = False
        self.wake_lock = WakeLock()
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._tick)
        session.contest_changed.connect(self._follow)
        self._follow()

    @property
    def on_air(self) -> "OnAir | None":
        return self._show.on_air

    @property
    def viewers(self) -> int:
        return self._show.viewers

    @property
    def warning(self) -> str:
        return self._show.warning

    @property
    def feed_trouble(self) -> str:
        return self._show.feed_trouble

    @property
    def trouble(self) -> str:
        return self._show.trouble

    @property
    def feed_question(self) -> FeedQuestion | None:
        return self._show.feed_question

    @property
    def feed_waiting(self) -> list[Change]:
        return self._show.waiting

    def feed_changes_to_review(self, reason: Reason | None = None) -> list[Change]:
        """Worked out afresh, because the contest may have changed since the last tick."""
        from gradeapp.engine.contest.feed_review import to_review  # the window starts without it

        return to_review(self._show.intake().waiting, reason)

    @property
    def feed_contests(self) -> tuple[FeedContest, ...]:
        return self._show.feed_contests

    def answer_feed(self, question: FeedQuestion, answer: FeedAnswer) -> None:
        self._commit(self._show.answering(question, answer))

    def feed_status(self) -> str:
        return self._show.feed_status()

    def move_to_port(self, port: int) -> None:
        """Raises InputError if it cannot be used, and the overlay then stays where it is."""
        self._show.warning = self._show.serve(port)
        self._tell()

    def set_playing(self, playing: bool) -> None:
        self._is_playing = playing
        self._keep_awake()

    def _keep_awake(self) -> None:
        show = self._session.contest.show
        self.wake_lock.want(
            any((show.audience, show.serving, show.text_folder, show.has_running_feed, self._is_playing))
        )

    def _follow(self, edit: ContestEdit | None = None) -> None:
        self._show.follow_switches(edit)
        self._keep_awake()
        if not self._show.is_active:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        self._tell()

    def _tick(self) -> None:
        self._show.hear_feed()
        if not self._session.busy:
            self._show.apply_feed(self._commit)
        self._tell()

    def _commit(self, edit: ContestEdit) -> bool:
        """What the gate would hold has been set aside already, so a feed never asks."""
        return self._session.edit_contest(edit, undoable=False, confirmed=True)

    def _tell(self) -> None:
        status = (
            self.viewers,
            self.trouble,
            self.feed_status(),
            self.feed_question,
            self.feed_waiting,
            self._show.address,
        )
        if status != self._told_status:
            self._told_status = status
            self.status_changed.emit()

    def close(self) -> None:
        self._timer.stop()
        self._session.contest_changed.disconnect(self._follow)
        self._show.close()
        self.wake_lock.want(False)
