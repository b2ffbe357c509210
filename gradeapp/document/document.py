"""The open document. Every change is committed to disk, then applied in memory, then reported."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from gradeapp.document import snapshots, tables
from gradeapp.document.mark_log import MarkChange, mark_changes
from gradeapp.document.store import Store, write_document
from gradeapp.document.tables import Contents
from gradeapp.document.untitled import is_untitled, new_untitled_path
from gradeapp.engine.contest import Contest
from gradeapp.engine.contest_records import ContestEdit
from gradeapp.engine.feed_edits import sparing_the_feed
from gradeapp.engine.gradebook import Edit, Gradebook
from gradeapp.progress import Progress, unwatched

T = TypeVar("T")

# Runs the slow part of a change. The window passes one that uses a worker thread and shows progress.
Runner = Callable[[Callable[[Progress], None]], None]


def _directly(work: Callable[[Progress], None]) -> None:
    work(unwatched)


@dataclass
class History(Generic[T]):
    undo: list[T] = field(default_factory=list)
    redo: list[T] = field(default_factory=list)


class BookChange(NamedTuple):
    edit: Edit
    inverse: Edit
    subjects: set[int]  # those whose results may differ


class _ContestUndo(NamedTuple):
    exact: ContestEdit
    compensating: ContestEdit
    outside_changes: int

    @property
    def label(self) -> str:
        return self.exact.label


class Document:
    """The gradebook and the contest undo separately, so that undoing a mark never pulls a score off the air."""

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        self._store = Store(path.absolute())
        try:
            self.book, self.contest, self.log = self._store.read(progress)
        except BaseException:
            self._store.close()
            raise
        self.book_history: History[Edit] = History()
        self.contest_history: History[_ContestUndo] = History()
        self.on_book_change: list[Callable[[BookChange], None]] = []
        self.on_contest_change: list[Callable[[ContestEdit], None]] = []
        self._outside_changes = 0
        self.snapshot(snapshots.Occasion.OPENED)

    @staticmethod
    def create(path: Path | None = None) -> "Document":
        path = path or new_untitled_path()
        write_document(path, Contents(Gradebook(), Contest(), []))
        return Document(path)

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def untitled(self) -> bool:
        return is_untitled(self.path)

    @property
    def is_empty(self) -> bool:
        return self.book.is_empty and self.contest.is_empty and not self.contest.is_set_up

    def is_at(self, path: Path) -> bool:
        return self._store.is_at(path)

    def edit(self, edit: Edit, run: Runner = _directly) -> None:
        inverse = self.book.inverse(edit)
        if inverse != edit:
            self._change_book(edit, inverse, run, lambda: _record(self.book_history, inverse))

    def step_book(self, *, back: bool, run: Runner = _directly) -> None:
        """Undo or redo."""
        source, target = _stacks(self.book_history, back)
        if source:
            inverse = self.book.inverse(source[-1])
            self._change_book(source[-1], inverse, run, lambda: _move(source, target, inverse))

    def _change_book(self, edit: Edit, inverse: Edit, run: Runner, remember: Callable[[], None]) -> None:
        changes: list[MarkChange] = []

        def commit(progress: Progress) -> None:
            changes.extend(mark_changes(self.book, edit))
            with self._store.transaction() as db:
                tables.write_edit(db, edit, changes, progress)

        run(commit)
        change = BookChange(edit, inverse, self.book.touched(edit))
        self.book.apply(edit)
        self.log += changes
        remember()
        for listener in self.on_book_change:
            listener(change)

    def edit_contest(self, edit: ContestEdit, *, undoable: bool = True, run: Runner = _directly) -> None:
        """What a feed does, and switches such as the holding screen, are not undoable."""
        if undoable:
            undo = self._contest_undo(edit)
            self._change_contest(edit, run, lambda: _record(self.contest_history, undo))
        else:
            self._outside_changes += bool(edit.events or edit.entrants)
            self._change_contest(edit, run, lambda: None)

    def step_contest(self, *, back: bool, run: Runner = _directly) -> None:
        source, target = _stacks(self.contest_history, back)
        if source:
            # Once a feed has added events, the operator's are no longer the last and cannot simply be dropped.
            exact = source[-1].outside_changes == self._outside_changes
            edit = source[-1].exact if exact else sparing_the_feed(self.contest, source[-1].compensating)
            undo = self._contest_undo(edit)
            self._change_contest(edit, run, lambda: _move(source, target, undo))

    def _contest_undo(self, edit: ContestEdit) -> _ContestUndo:
        inverse = self.contest.inverse(edit)
        return _ContestUndo(inverse, self.contest.compensation(edit, inverse), self._outside_changes)

    def _change_contest(self, edit: ContestEdit, run: Runner, remember: Callable[[], None]) -> None:
        def commit(progress: Progress) -> None:
            with self._store.transaction() as db:
                tables.write_contest_edit(db, edit, len(self.contest.steps), progress)

        run(commit)
        self.contest.apply(edit)
        remember()
        for listener in self.on_contest_change:
            listener(edit)

    def snapshot(self, occasion: snapshots.Occasion) -> None:
        if not self.is_empty:
            snapshots.take_snapshot(self._store, occasion)

    def save_as(self, path: Path, progress: Progress = unwatched) -> None:
        """Go on in a new file. It is written from memory, so this works when the old file is gone."""
        if self.is_at(path):
            return
        write_document(path, Contents(self.book, self.contest, self.log), progress)
        old, self._store = self._store, Store(path.absolute())
        old.close()
        if is_untitled(old.path):
            snapshots.hand_over(old.path, path)
            with suppress(OSError):
                old.path.unlink()

    def revert(self, snapshot: snapshots.Snapshot, progress: Progress = unwatched) -> Callable[[], None]:
        """Replace the file's contents by a snapshot's, keeping them as a snapshot; the log of marks stays.

        Call what is returned to replace them in memory too, once nothing is showing the old ones.
        """
        with closing(Store(snapshot.path)) as earlier:
            book, contest, _log = earlier.read(progress)
        self.snapshot(snapshots.Occasion.REVERT)
        # Going back must not share the overlay again, or move it.
        contest.apply(
            ContestEdit(show={name: getattr(self.contest.show, name) for name in ("serving", "port", "secret")})
        )
        cells = {part: {**dict.fromkeys(now), **book.cells.get(part, {})} for part, now in self.book.cells.items()}
        log = self.log + mark_changes(self.book, Edit(cells=cells))
        with self._store.transaction() as db:
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                db.execute(f'DELETE FROM "{table}"')
            tables.write_contents(db, Contents(book, contest, log), progress)

        def adopt() -> None:
            self.book, self.contest, self.log = book, contest, log
            self.book_history, self.contest_history = History(), History()

        return adopt

    def close(self) -> None:
        self._store.close()
        if self.untitled and self.is_empty and not snapshots.snapshots_of(self.path):
            with suppress(OSError):
                self.path.unlink()


def _stacks(history: History[T], back: bool) -> tuple[list[T], list[T]]:
    return (history.undo, history.redo) if back else (history.redo, history.undo)


def _record(history: History[T], inverse: T) -> None:
    history.undo.append(inverse)
    history.redo.clear()


def _move(source: list[T], target: list[T], inverse: T) -> None:
    source.pop()
    target.append(inverse)
