"""Runs a document's overlay and feed for as long as it is open, whichever view is in front."""

from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_edits import follow_feed
from gradeapp.errors import GradeAppError
from gradeapp.i18n import _
from gradeapp.models.session import Session

if TYPE_CHECKING:
    from gradeapp.broadcast.feeds.feed import Feed, FeedUpdate
    from gradeapp.broadcast.on_air import OnAir


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


class ShowControl(QObject):
    """Follows the contest's own switches, so a show that crashed comes back as it was."""

    status_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.on_air: OnAir | None = None
        self.warning = ""  # about the overlay
        self.feed_trouble = ""
        self._feed: Feed | None = None
        self._feed_source: tuple[str, str] | None = None
        self._served_secret: str | None = None
        self._reports: deque[FeedUpdate] = deque()  # the feed's thread appends, and the timer takes
        self._latest: FeedUpdate | None = None
        self._due = False
        self._status: object = None
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._tick)
        session.contest_changed.connect(self._follow)
        self._follow()

    @property
    def viewers(self) -> int:
        return self.on_air.server.viewers if self.on_air and self.on_air.server else 0

    @property
    def trouble(self) -> str:
        files = self.on_air.text_files.trouble if self.on_air and self.on_air.text_files else ""
        return " ".join(filter(None, (self.warning, files, self.feed_trouble)))

    def feed_status(self) -> str:
        if not self._feed:
            return ""
        if self._session.contest.show.feed_paused:
            return _("Feed paused")
        if self._latest is None or self._latest.entrants is None:
            return _("Feed: connecting…")
        return _("Feed: {count:,} listed").format(count=len(self._latest.entrants))

    def _follow(self, edit: ContestEdit | None = None) -> None:
        show = self._session.contest.show
        if (show.serving or show.text_folder) and not self.on_air:
            from gradeapp.broadcast.on_air import OnAir

            self.on_air = OnAir(self._session.document)
        wanted = show.secret if show.serving else None
        if self.on_air and wanted != self._served_secret:
            self._served_secret, self.warning = wanted, ""
            try:
                self.warning = self.on_air.serve() if show.serving else ""
            except (GradeAppError, OSError) as error:
                self.warning = str(error)
            if not show.serving:
                self.on_air.stop_serving()
        self._set_feed((show.feed, show.feed_column) if show.feed else None)
        # A reset or a new mode must take effect without waiting for the source to change.
        self._due |= bool(edit and edit.show)
        if not (self.on_air or self._feed):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        self._tell()

    def _set_feed(self, source: tuple[str, str] | None) -> None:
        if source == self._feed_source:
            return
        if self._feed:
            self._feed.stop()
        self._feed, self._feed_source, self._latest, self.feed_trouble = None, source, None, ""
        self._reports = deque()
        if source and is_address(source[0]):
            from gradeapp.broadcast.feeds.cms_feed import CmsFeed

            self._feed = CmsFeed(source[0], self._reports.append)
        elif source:
            from gradeapp.broadcast.feeds.file_feed import FileFeed

            self._feed = FileFeed(Path(source[0]), source[1], self._reports.append)
        if self._feed:
            self._feed.start()

    def _tick(self) -> None:
        while self._reports:
            report = self._reports.popleft()
            self.feed_trouble = report.trouble
            if report.entrants is not None:
                self._latest, self._due = report, True
        show = self._session.contest.show
        # Final cutoffs are final: a late rejudge waits until the operator reopens them.
        if self._due and self._latest and not (show.feed_paused or show.final or self._session.busy):
            edit = follow_feed(self._session.contest, self._latest.entrants or (), self._latest.gone)
            self._due = edit is not None and not self._session.edit_contest(edit, undoable=False)
        self._tell()

    def _tell(self) -> None:
        status = self.viewers, self.trouble, self.feed_status(), self.on_air and self.on_air.address()
        if status != self._status:
            self._status = status
            self.status_changed.emit()

    def close(self) -> None:
        self._timer.stop()
        self._session.contest_changed.disconnect(self._follow)
        self._set_feed(None)
        if self.on_air:
            self.on_air.close()
            self.on_air = None
