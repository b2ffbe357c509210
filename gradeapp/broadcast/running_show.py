"""A document's overlay, text files and feed, for the window and for the broadcast command."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from gradeapp.broadcast.feeds.feed import Feed, FeedAnswer, FeedContest, FeedQuestion, FeedSource, FeedUpdate
from gradeapp.document.document import Document
from gradeapp.engine.contest.awards import Awards
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.feed_history import with_history
from gradeapp.engine.contest.feed_intake import Change, FeedList, Intake, take_in
from gradeapp.engine.contest.grouping import known_group_names
from gradeapp.engine.contest.show import Rehearsal, Show
from gradeapp.errors import GradeAppError
from gradeapp.i18n import _

# The server and the feeds are imported when first used, so that the window starts without them.
if TYPE_CHECKING:
    from gradeapp.broadcast.on_air import OnAir


class RunningShow:
    """Used on the document's thread alone. Its owner calls `follow_switches` after each change to the contest,
    and `hear_feed` and `apply_feed` several times a second.
    """

    def __init__(self, document: Document, *, can_ask: bool = True) -> None:
        self._can_ask = can_ask
        self._document = document
        self.on_air: OnAir | None = None
        self.warning = ""  # about the overlay
        self.feed_contests: tuple[FeedContest, ...] = ()
        self._heard = FeedUpdate()  # the feed's last word
        self._understood = FeedUpdate()  # its last list, as the contest's parts have it
        self.waiting: list[Change] = []  # from the feed, for the operator
        self._served_secret: str | None = None  # None while serving is switched off
        self._feed: Feed | None = None
        self._feed_source: FeedSource | None = None
        self._unheard: deque[FeedUpdate] = deque()  # the feed's thread appends
        self._latest_list: FeedUpdate | None = None
        self._list_is_due = False

    @property
    def is_active(self) -> bool:
        return self.on_air is not None or self._feed is not None

    @property
    def feed_trouble(self) -> str:
        return " ".join(filter(None, [self._heard.trouble, self._understood.trouble]))

    @property
    def feed_question(self) -> FeedQuestion | None:
        return self._heard.question or self._understood.question

    @property
    def has_heard_feed(self) -> bool:
        if self._latest_list:
            return not self._latest_list.is_partial
        return bool(self.feed_trouble or self.feed_question)

    @property
    def address(self) -> str:
        if self.on_air is None:
            return ""
        return self.on_air.address()

    @property
    def viewers(self) -> int:
        if self.on_air and self.on_air.server:
            return self.on_air.server.viewers
        return 0

    @property
    def trouble(self) -> str:
        troubles = [self.warning]
        if self.on_air and self.on_air.text_files:
            troubles.append(self.on_air.text_files.trouble)
        troubles.append(self.feed_trouble)
        return " ".join(filter(None, troubles))

    def feed_status(self) -> str:
        if not self._feed:
            return ""
        if self._document.contest.show.rehearsal == Rehearsal.MADE_UP:
            return _("Feed: waits until the rehearsal ends")
        if self._document.contest.show.feed_paused:
            return _("Feed paused")
        if self.feed_question:
            return _("Feed: waiting for your answer")
        if self._latest_list is None:
            return _("Feed: connecting…")
        return _("Feed: {count:,} listed").format(count=len(self._latest_list.entrants or ()))

    def serve(self, port: int | None = None) -> str:
        """Start the overlay, whatever its switch says. Returns a warning if its address had to change."""
        return self._go_on_air().serve(port)

    def _go_on_air(self) -> "OnAir":
        if self.on_air is None:
            from gradeapp.broadcast.on_air import OnAir

            self.on_air = OnAir(self._document)
        return self.on_air

    def follow_switches(self, edit: ContestEdit | None = None) -> None:
        """The switches are stored in the contest, so a show that crashed comes back as it was."""
        show = self._document.contest.show
        if show.text_folder:
            self._go_on_air()
        self._follow_serving(show)
        self.follow_feed_source()
        if edit:
            self.note_change(edit)

    def note_change(self, edit: ContestEdit) -> None:
        # A reset or a new mode must take effect without waiting for the source to change.
        if edit.show or self.waiting or self._understood.trouble:
            self._list_is_due = True
        if "rehearsal" in edit.show:
            self._set_waiting([])

    def _follow_serving(self, show: Show) -> None:
        secret = show.secret if show.serving else None
        if secret == self._served_secret:
            return
        self._served_secret = secret  # first, because serving may store a new port, which leads back here
        self.warning = ""
        if show.serving:
            try:
                self.warning = self.serve()
            except (GradeAppError, OSError) as error:
                self.warning = str(error)
        elif self.on_air:
            self.on_air.stop_serving()

    def follow_feed_source(self) -> None:
        show = self._document.contest.show
        awards = self._document.contest.common_awards
        # Without the tiers, so that moving a line does not start the feed again.
        rules = Awards(tiers=(), parts=awards.parts, tie_breaks=awards.tie_breaks, without_zeros=awards.without_zeros)
        source = FeedSource(
            location=show.feed, column=show.feed_column, answers=show.feed_answers, rules=rules, can_ask=self._can_ask
        )
        if source == self._feed_source:
            return
        self._stop_feed()
        self._feed_source = source
        if source.location:
            from gradeapp.broadcast.feeds.registry import feed_for

            group_names = known_group_names(self._document.contest)
            self._feed = feed_for(replace(source, group_names=group_names), self._unheard.append)
            self._feed.start()

    def _stop_feed(self) -> None:
        if self._feed:
            self._feed.stop()
        self._feed = None
        self._feed_source = None
        self._latest_list = None
        self._set_waiting([])
        self._heard = FeedUpdate()
        self._understood = FeedUpdate()
        self.feed_contests = ()
        self._unheard = deque()  # a new one, which the old feed's last words cannot reach

    def hear_feed(self) -> None:
        """Take in what the feed has reported. This leaves the document alone."""
        while self._unheard:
            update = self._unheard.popleft()
            self._heard = update
            if update.question or update.entrants is not None:
                self.feed_contests = update.contests
            if update.entrants is not None:
                self._latest_list = update
                self._list_is_due = True

    def answering(self, question: FeedQuestion, answer: FeedAnswer) -> ContestEdit:
        """The edit that keeps an answer. The feed then starts again with it."""
        if answer.column:  # it must hold even when later scores raise no question
            return ContestEdit(show={"feed_column": answer.column})
        answers = self._document.contest.show.feed_answers | {question.key: answer.key}
        return ContestEdit(show={"feed_answers": answers})

    def intake(self) -> Intake:
        """What the feed's latest list means for the contest as it is now."""
        return self._intake_of(self._understand())

    def _understand(self) -> FeedUpdate:
        contest = self._document.contest
        # No real name may enter a rehearsal with made-up people.
        if self._latest_list is None or contest.show.rehearsal == Rehearsal.MADE_UP:
            return FeedUpdate()
        from gradeapp.broadcast.feeds.part_question import understood

        return understood(contest, self._latest_list)

    def _intake_of(self, update: FeedUpdate) -> Intake:
        if update.entrants is None:
            return Intake()
        listed = FeedList(rows=update.entrants, gone=update.gone, unsure=update.unsure, is_partial=update.is_partial)
        return take_in(self._document.contest, listed)

    def apply_feed(self, commit: Callable[[ContestEdit], bool]) -> None:
        """Commit all that need not wait for the operator. An edit that `commit` refuses is tried again next time."""
        if not self._list_is_due:
            return
        self._list_is_due = False  # first, because a newer list may be heard during a long commit
        self._understood = self._understand()
        intake = self._intake_of(self._understood)
        self._set_waiting(intake.waiting)
        edit = self._with_history_and_clock(intake.edit)
        if edit is None or self.feed_question or self._document.contest.show.feed_paused:
            return
        if not commit(edit):
            self._list_is_due = True

    def _set_waiting(self, waiting: list[Change]) -> None:
        self.waiting = waiting
        self._document.contest.under_review = {change.key for change in waiting if change.key is not None}

    def _with_history_and_clock(self, edit: ContestEdit | None) -> ContestEdit | None:
        contest = self._document.contest
        latest = self._latest_list
        if latest is None:
            return edit
        if edit is not None:
            edit = with_history(contest, edit, latest.entrants or (), self._understood.history)
        if latest.clock_end == contest.show.clock_end:
            return edit
        edit = edit or ContestEdit()
        return replace(edit, show={**edit.show, "clock_end": latest.clock_end})

    def close(self) -> None:
        self._stop_feed()
        if self.on_air:
            self.on_air.close()
            self.on_air = None
