"""The feed of the broadcast command, which runs beside its input and can ask nobody."""

import threading
from pathlib import Path

from gradeapp.broadcast.feeds.feed import is_address
from gradeapp.broadcast.running_show import RunningShow
from gradeapp.cli.streams import note
from gradeapp.document.document import Document
from gradeapp.engine.contest.contest_edit import ContestEdit
from gradeapp.engine.contest.show import Rehearsal
from gradeapp.errors import GradeAppError
from gradeapp.i18n import _
from gradeapp.wording.feeds import change_sentence, frozen_sentence

_TICK_SECONDS = 0.1
_FIRST_REPORT_SECONDS = 5


def choose_feed(document: Document, location: str) -> None:
    """For this run alone, so the feed that the document names is there again in the window."""
    if location and not is_address(location):
        location = str(Path(location).absolute())
    fields: dict[str, object] = {"feed": location, "feed_on_air": True, "feed_paused": False}
    if location != document.contest.show.feed:  # the answers were about another source
        fields |= {"feed_column": "", "feed_answers": {}}
    document.override_show(fields)


class FeedRunner:
    """Whoever else uses the document holds `lock` meanwhile."""

    def __init__(self, document: Document, show: RunningShow) -> None:
        self.lock = threading.Lock()
        self._document = document
        self._show = show
        self._storage_trouble = ""
        self._said: set[str] = set()
        self._has_reported = threading.Event()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="feed runner")

    def start(self) -> None:
        """Waits a little for the feed's first list, so that even an empty input does not end the run before it."""
        if not self._document.contest.show.feed:
            return
        self._show.follow_feed_source()
        self._document.on_contest_change.append(self._show.note_change)
        self._thread.start()
        self._has_reported.wait(_FIRST_REPORT_SECONDS)

    def _run(self) -> None:
        while not self._stopped.wait(_TICK_SECONDS):
            with self.lock:
                self._show.hear_feed()
                self._show.apply_feed(self._commit)
                self._say_what_is_new()
            if self._show.has_heard_feed:
                self._has_reported.set()

    def _commit(self, edit: ContestEdit) -> bool:
        try:
            self._document.edit_contest(edit, undoable=False, confirmed=True)
        except GradeAppError as error:
            self._storage_trouble = str(error)
            return False
        self._storage_trouble = ""
        return True

    def _notes(self) -> list[str]:
        contest = self._document.contest
        show = self._show
        notes = [self._storage_trouble, show.feed_trouble]
        if contest.show.rehearsal == Rehearsal.MADE_UP:
            notes.append(show.feed_status())
        if show.feed_question:
            remedy = _("Connect this feed in the window once, and answer there.")
            notes.append(f"{show.feed_question.text} {remedy}")
        for change in show.waiting:
            why = f"{change_sentence(contest, change)} {frozen_sentence(contest)}".strip()
            notes.append(_("Passed over: {reason}").format(reason=why))
        return notes

    def _say_what_is_new(self) -> None:
        notes = self._notes()
        for text in notes:
            if text and text not in self._said:
                note(text)
        self._said = set(notes)

    def close(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()
