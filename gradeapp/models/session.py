"""The bridge between an open document and Qt: edits go in, signals come out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gradeapp.document.document import BookChange, Document, Runner
from gradeapp.engine.contest import Contest
from gradeapp.engine.contest_records import ContestEdit
from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.engine.records import Source
from gradeapp.engine.results import Results
from gradeapp.engine.reviews import Move, moved
from gradeapp.errors import StorageError
from gradeapp.progress import Cancelled, Progress, unwatched

_QUICK_ROWS = 5000


class Moves(NamedTuple):
    subject: int
    moves: list[Move]


def _book_size(edit: Edit) -> int:
    return len(edit.students) + sum(map(len, edit.cells.values()))


def _contest_size(edit: ContestEdit) -> int:
    return len(edit.entrants) + len(edit.before_rehearsal) + len(edit.events) + edit.drop


class Session(QObject):
    book_changed = Signal(object)  # BookChange
    contest_changed = Signal(object)  # ContestEdit
    grades_moved = Signal(object)  # list[Moves], after every edit of the gradebook
    failed = Signal(str)

    def __init__(self, document: Document, run_long: Runner | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.busy = self.closed = False
        self._run_long = run_long
        document.on_book_change.append(self._tell_book)
        document.on_contest_change.append(self._tell_contest)

    @contextmanager
    def held(self) -> Iterator[None]:
        """While another thread works on the document, feeds and timers leave it alone."""
        self.busy = True
        try:
            yield
        finally:
            self.busy = False

    def close(self) -> None:
        self.closed = True
        self.document.on_book_change.remove(self._tell_book)
        self.document.on_contest_change.remove(self._tell_contest)

    @property
    def book(self) -> Gradebook:
        return self.document.book

    @property
    def contest(self) -> Contest:
        return self.document.contest

    def _tell_book(self, change: BookChange) -> None:
        self.book_changed.emit(change)

    def _tell_contest(self, edit: ContestEdit) -> None:
        self.contest_changed.emit(edit)

    def attempt(self, size: int, change: Callable[[Runner], None]) -> bool:
        """Run a change of some rows, on another thread if they are many. False if it was cancelled or failed."""

        def run(work: Callable[[Progress], None]) -> None:
            if size <= _QUICK_ROWS or self._run_long is None:
                return work(unwatched)
            with self.held():
                return self._run_long(work)

        if self.busy or self.closed:
            return False
        try:
            change(run)
        except Cancelled:
            return False
        except StorageError as error:
            self.failed.emit(str(error))
            return False
        return True

    def _change_book(self, edit: Edit, change: Callable[[Runner], None]) -> bool:
        book, before = self.book, dict[int, Results]()
        for key in book.touched(edit):
            subject = book.subjects.get(key)
            new = edit.subjects.get(key, subject)
            if (
                subject
                and subject.source in (Source.SCORES, Source.LIST)
                and new
                and replace(new, tie_breaks=subject.tie_breaks) == subject
            ):
                before[key] = book.results(key)
        if not self.attempt(_book_size(edit), change):
            return False
        found = (Moves(key, moved(old, book.results(key))) for key, old in before.items() if old.keys)
        self.grades_moved.emit([entry for entry in found if entry.moves])
        return True

    def edit(self, edit: Edit) -> bool:
        """False if it was cancelled or could not be saved; the document is then as it was."""
        return self._change_book(edit, lambda run: self.document.edit(edit, run))

    def step_book(self, *, back: bool) -> None:
        history = self.document.book_history
        if stack := history.undo if back else history.redo:
            self._change_book(stack[-1], lambda run: self.document.step_book(back=back, run=run))

    def edit_contest(self, edit: ContestEdit, *, undoable: bool = True) -> bool:
        return self.attempt(
            _contest_size(edit), lambda run: self.document.edit_contest(edit, undoable=undoable, run=run)
        )

    def step_contest(self, *, back: bool) -> None:
        history = self.document.contest_history
        if stack := history.undo if back else history.redo:
            self.attempt(_contest_size(stack[-1].exact), lambda run: self.document.step_contest(back=back, run=run))

    def set_show(self, **fields: object) -> bool:
        """Switches of the broadcast, which undo leaves alone."""
        return self.edit_contest(ContestEdit(show=fields), undoable=False)

    def toggle_holding(self) -> None:
        self.set_show(holding=not self.contest.show.holding)
